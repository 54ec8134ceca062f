import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import glob from "fast-glob";
import { peerScript } from "./peers.mjs";

const CLI = fileURLToPath(new URL("../dist/goat-flow.js", import.meta.url));
const SKILLS = ".claude/skills";
const BARE_NODE = { name: "node -e 0", args: ["-e", "0"] };

function git(cwd, ...args) {
  execFileSync(
    "git",
    ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0", ...args],
    { cwd, stdio: "ignore" },
  );
}

/** A project with `count` skills, spread evenly over the source and repeated under new names. No two files are alike. */
function buildProject({ source, scratch }, count) {
  const root = path.join(scratch, `project-${count}`);
  if (fs.existsSync(root)) return root;
  const all = glob
    .sync("**/SKILL.md", { cwd: source, dot: true, absolute: true })
    .map((file) => path.dirname(file))
    .sort();
  const originals = all.filter((folder) => !all.some((outer) => folder.startsWith(`${outer}/`)));
  const stride = Math.max(1, originals.length / count);
  for (let index = 0; index < count; index++) {
    const original = originals[Math.floor((index + 0.5) * stride) % originals.length];
    const name = `${path.basename(original).slice(0, 50)}-${index}`;
    const copy = path.join(root, SKILLS, name);
    fs.cpSync(original, copy, { recursive: true });
    for (const file of glob.sync("**/*.md", { cwd: copy, absolute: true })) {
      const text = fs.readFileSync(file, "utf8").replace(/^(---[^\0]*?\nname:).*/, `$1 ${name}`);
      fs.rmSync(file);
      fs.writeFileSync(file, `${text}\nThis is copy ${index}.\n`);
    }
  }
  git(root, "init");
  return root;
}

function audit(count, rounds, peers) {
  return (context) => {
    const cwd = buildProject(context, count);
    const commands = {
      "skill-check": ["check", SKILLS, "--no-security-scan", "--no-installs", "--format", "json"],
      "claude-code-lint": ["check-all", "--no-cache"],
    };
    const ours = {
      name: "goat-flow",
      args: [CLI, "audit", "skills", "--json"],
      cwd,
      verify: (text) => JSON.parse(text).summary.skills >= count,
    };
    return {
      rounds,
      commands: [ours, ...peers.map((name) => ({ name, args: [peerScript(name), ...commands[name]], cwd }))],
    };
  };
}

function install(context) {
  const pack = path.join(buildProject(context, 30), SKILLS);
  const cwd = path.join(context.scratch, "empty");
  const before = () => {
    fs.rmSync(cwd, { recursive: true, force: true });
    fs.mkdirSync(path.join(cwd, ".git"), { recursive: true });
  };
  const verify = () => glob.sync(".*/skills/*/SKILL.md", { cwd, dot: true }).length === 90;
  // Its Copilot shares a folder with Codex, so another host makes the third.
  const hosts = ["-a", "claude-code", "codex", "windsurf"];
  const commands = [
    { name: "goat-flow", args: [CLI, "install", "--from", pack] },
    { name: "skills", args: [peerScript("skills"), "add", pack, "-y", "--copy", ...hosts] },
  ];
  return { rounds: 15, commands: commands.map((command) => ({ ...command, cwd, before, verify })) };
}

function startUp(args, input) {
  return (context) => ({
    rounds: 41,
    commands: [{ name: "goat-flow", args: [CLI, ...args], input, cwd: buildProject(context, 1) }, BARE_NODE],
  });
}

function staged(context) {
  const cwd = buildProject(context, 1000);
  git(cwd, "add", "--all");
  git(cwd, "commit", "--message", "Skills");
  const names = fs.readdirSync(path.join(cwd, SKILLS));
  fs.appendFileSync(path.join(cwd, SKILLS, names[names.length >> 1], "SKILL.md"), "\nOne more line.\n");
  git(cwd, "add", "--all");
  const ours = {
    name: "goat-flow",
    args: [CLI, "check", "--staged"],
    cwd,
    verify: (text) => text.includes("checked 1 skill"),
  };
  return { rounds: 21, commands: [ours, BARE_NODE] };
}

const PROMPT =
  "/goal `npm test` exits 0 with the export tests included. Change only src/export/, show the output, and stop after 10 attempts.";
const LINTERS = ["skill-check", "claude-code-lint"];

export const WORKLOADS = {
  "audit-1": audit(1, 21, LINTERS),
  "audit-30": audit(30, 31, LINTERS),
  "audit-1000": audit(1000, 7, LINTERS),
  "audit-10000": audit(10_000, 3, []),
  "install-30": install,
  "lint-goal": startUp(["lint-goal", "-"], PROMPT),
  "goal-hook": startUp(["goal", "hook", "claude"], '{"session_id":"a","hook_event_name":"Stop"}'),
  "check-staged": staged,
};
