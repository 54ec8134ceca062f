import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished } from "vitest";
import { CLI, type Project, REPOSITORY } from "./project.js";

const FROZEN = fs.readFileSync(path.join(REPOSITORY, "fixtures/formats/verdict-1.json"), "utf8");
export const VERDICT = JSON.parse(FROZEN).verdict;
export const replyOf = (verdict: object) => `My reasons.\n\n\`\`\`json\n${JSON.stringify(verdict)}\n\`\`\`\n`;

/** Starts the script of a fake runner that has no MCP server. */
export const NO_SERVERS = 'if (process.argv.includes("mcp")) return console.log("[]");';

/** What a fake runner does. One that hangs leaves its process id in HOME. */
export const RUNS = {
  answers: (verdict: object = VERDICT) => `${NO_SERVERS} console.log(${JSON.stringify(replyOf(verdict))})`,
  fails: 'console.error("Please sign in"); process.exit(4)',
  hangs: `${NO_SERVERS} require("fs").writeFileSync(require("os").homedir() + "/pid", String(process.pid)); console.log("Thinking it over"); setInterval(() => {}, 1000)`,
};

/** Puts a Node script on the only PATH that the server gets. */
export function addProgram(project: Project, name: string, script: string) {
  project.write({
    [`../bin/${name}`]: `#!${process.execPath}\n${script}`,
    [`../bin/${name}.cmd`]: `@"${process.execPath}" "%~dp0${name}" %*`,
  });
  fs.chmodSync(project.at(`../bin/${name}`), 0o755);
}

export function addGit(project: Project) {
  const options = `{ stdio: "inherit", env: { ...process.env, PATH: ${JSON.stringify(process.env.PATH)} } }`;
  const run = `require("child_process").spawnSync("git", process.argv.slice(2), ${options})`;
  addProgram(project, "git", `process.exit(${run}.status)`);
}

export function isRunnerAlive(project: Project) {
  const pid = Number(project.read("../home/pid"));
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The built command, serving until the test ends. It can find none of the machine's own clients. */
export async function serve(project: Project, args = ["--no-open"], { cwd = "." } = {}) {
  const inherited = Object.entries(project.env).filter(([name]) => !/^(path|browser)$/i.test(name));
  const child = spawn(process.execPath, [CLI, "dashboard", ...args], {
    cwd: project.at(cwd),
    env: { ...Object.fromEntries(inherited), PATH: project.at("../bin") },
  });
  const exited = once(child, "exit");
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  async function stop() {
    child.kill();
    return (await exited)[0];
  }
  onTestFinished(stop);
  const [printed] = await Promise.race([once(child.stdout, "data"), exited]);
  if (!Buffer.isBuffer(printed)) throw new Error(`The server did not start: ${stderr}`);

  const url = new URL(printed.toString());
  const token = url.searchParams.get("token");
  const call = (route: string, init: RequestInit = {}) =>
    fetch(new URL(`/api/${route}`, url), { ...init, headers: { Authorization: `Bearer ${token}` } });
  const get = async (route: string) => (await call(route)).json();
  const idOf = async (name: string) => (await get("skills")).rows.find((row) => row.name === name).id;
  return { url, token, call, get, idOf, stop, stderr: () => stderr };
}

/** Serves with a stand-in for Linux's browser, and gives the address that was put on its command line. */
export async function serveAndOpen(project: Project) {
  addProgram(
    project,
    "xdg-open",
    'require("fs").writeFileSync(process.env.HOME + "/opened", process.argv[2])',
  );
  const server = await serve(project, []);
  const read = () => (project.exists("../home/opened") ? project.read("../home/opened") : "");
  await expect.poll(read, { timeout: 60_000 }).not.toBe("");
  return { ...server, opened: new URL(read()) };
}
