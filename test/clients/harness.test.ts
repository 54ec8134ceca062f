// What the suite promises of itself. No client is installed or run here.
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { HOSTS } from "../../src/hosts/hosts.js";
import { createProject } from "../support/project.js";
import { chooseClients } from "./choice.js";
import { requireIsolation } from "./jail/isolation.js";
import { createJail } from "./jail/jail.js";

afterEach(() => vi.unstubAllEnvs());

function addProgram(project, name: string, script: string) {
  project.write({ [`bin/${name}`]: `#!/bin/sh\n${script}\n` });
  fs.chmodSync(project.at(`bin/${name}`), 0o755);
  vi.stubEnv("PATH", [project.at("bin"), process.env.PATH].join(path.delimiter));
}

describe("the choice of clients", () => {
  const chosen = (list?: string) => chooseClients(list).map(({ host, version }) => `${host.id}@${version}`);
  const FIVE = ["claude", "codex", "copilot", "gemini", "opencode"];

  test.each([
    [undefined, FIVE.map((id) => `${id}@${HOSTS[id].observed}`)],
    ["all@latest", FIVE.map((id) => `${id}@latest`)],
    ["gemini, codex@1.2.3-alpha.4", [`gemini@${HOSTS.gemini.observed}`, "codex@1.2.3-alpha.4"]],
  ])("%j", (list, expected) => expect(chosen(list)).toEqual(expected));

  test.each(["cursor", "codex@", "codex@^1.0.0", "codex@../mine", "codex@npm:other"])(
    "refuses %s",
    (entry) => {
      expect(() => chosen(entry)).toThrow(`holds "${entry}"`);
    },
  );
});

test("another system is refused", () => {
  expect(() => requireIsolation("darwin arm64")).toThrow("none was run: this is darwin arm64");
});

describe.runIf(process.platform === "linux" && process.arch === "x64")("the jail", () => {
  const WRITE_MARK = ["node", "-e", "fs.writeFileSync('ran', '')"];

  test("is refused without unshare", () => {
    const project = createProject();
    vi.stubEnv("PATH", project.root);
    expect(() => createJail(project)).toThrow("unshare is not on the PATH");
  });

  test("is refused where namespaces are forbidden", () => {
    const project = createProject();
    addProgram(project, "unshare", "echo Operation not permitted >&2; exit 1");
    expect(() => createJail(project)).toThrow("unshare failed (Operation not permitted)");
  });

  test("runs nothing if unshare isolates nothing", async () => {
    const project = createProject();
    addProgram(project, "unshare", 'for each; do case $each in --*) shift ;; *) exec "$@" ;; esac; done');
    await expect(createJail(project).run(WRITE_MARK)).rejects.toThrow("not a new PID and network namespace");
    expect(project.exists("ran")).toBe(false);
  });

  test("has a scratch HOME, and none of our variables, programs, processes or interfaces", async () => {
    const project = createProject();
    addProgram(project, "claude", "exit 0");
    vi.stubEnv("ANTHROPIC_API_KEY", "the maintainer's");
    const survey = `JSON.stringify({
      home: os.homedir(),
      key: process.env.ANTHROPIC_API_KEY,
      client: child_process.spawnSync("claude").error?.code,
      processes: fs.readdirSync("/proc").filter(Number).length,
      interfaces: Object.keys(os.networkInterfaces()),
    })`;
    expect(JSON.parse(await createJail(project).run(["node", "-p", survey]))).toEqual({
      home: project.home,
      client: "ENOENT",
      processes: 2,
      interfaces: ["lo"],
    });
  });

  test("cannot reach a server of ours on loopback", async () => {
    const server = net.createServer((socket) => socket.end()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const connect = `net.connect(${server.address().port}, "127.0.0.1")`;
    await expect(createJail(createProject()).run(["node", "-e", connect])).rejects.toThrow("ECONNREFUSED");
  });

  test("ends a command that never does, and says so", async () => {
    const jail = createJail(createProject(), { seconds: 1 });
    await expect(jail.run(["node", "-e", "setInterval(() => {}, 1000)"])).rejects.toThrow("still running");
  });
});
