import type { Environment } from "../environment.js";
import type { FrontmatterReader } from "./frontmatter-reader.js";
import type { Wait } from "./wait.js";

/** All that is known of one host. Its id is the name that it has in list.ts. */
export interface HostDefinition {
  title: string;
  /** Its place among the hosts in a report, the lowest first. */
  order: number;
  /** The client version that was run. Without one, all that is said here rests on documentation. */
  observed?: string;
  /** Where `install` puts a project's skills for this host. */
  skillsFolder: string;
  /** Every project folder that it reads skills from, the one that wins first. */
  readsFolders: readonly string[];
  /** A Markdown file that lies directly in one of them is a skill too, by its newest documentation. */
  readsFlatFiles?: true;
  /** The files that make a folder a plugin for it, as their authors mean them. */
  pluginManifests?: readonly string[];
  /** It installs packages of the Agent Plugins format, and gives its model no more of a SKILL.md in one than this. */
  agentPlugins?: { maxBytes?: number };
  /** Where `install --global` puts them, from the home folder. */
  userSkillsFolder: string;
  /** The variable that moves that folder, and where the skills then lie in the folder that it names. */
  movedBy?: { variable: string; skillsFolder: string };
  /** Known only for the clients that were run. */
  search?: SkillSearch;
  /** From the frontmatter-reader.ts beside it. Without one, its verdict on every skill is "unknown". */
  frontmatterReader?: FrontmatterReader;
  /** Keys beyond the open spec that it documents or acts on. One that another host lists need not be repeated. */
  frontmatterKeys?: readonly string[];
  reservedNames?: {
    /** Its own slash commands that a skill of the same name replaces. */
    commands: readonly string[];
    /** Its other commands and bundled skills, which a team may well mean to replace. */
    builtIn: readonly string[];
    /** Folder names, in lower case, under which it loads no skill. */
    folders: readonly string[];
  };
  /** Its own name for a project's AGENTS.md. */
  instructionsFile?: string;
  /** Its settings that lie outside its own folder, from the project's root or the home folder. */
  looseSettings?: readonly string[];
  /** Characters of names and descriptions that reach the model before the rest are left out. */
  listingBudget?: { characters: number; smallModel?: number };
  goalLimit?: { length: number; unit: "UTF-16 units" | "code points" };
  /** Its goal prompt has no /goal command. */
  goalIsPlainText?: true;
  /** A second model decides whether a goal is met, from the transcript alone. */
  goalJudgeReadsOnlyTranscript?: true;
  /** How `goal setup` has it run the stop hook. Without one, nothing holds its agent to a goal. */
  stopHook?: StopHook;
  /** Where `goal setup` writes the role subagents. Without it, none is written. */
  subagents?: Subagents;
  /** One turn with no terminal. The prompt goes to standard input, and these arguments grant nothing more. */
  headless?: {
    program: string;
    args: readonly string[];
    /** What it may do unasked, where that is more than to read. */
    allowsByDefault?: string;
    /** Exit codes that another try cannot change. */
    refusals?: Record<number, Refusal>;
    /** Further arguments for a review, with which it can change nothing. They make it a runner of `assess`. */
    readOnly?: readonly string[];
    /** Files that those arguments name, by their path from the working folder. */
    readOnlyFiles?: Record<string, string>;
    /** Where no argument turns all of the user's MCP servers off. */
    mcp?: McpSwitch;
  };
  shell: ShellVariables;
  /** What the user has to do before the host uses what `goal setup` wrote. */
  nextStep: string;
}

export interface Refusal {
  reason: string;
  /** What the user can do about it. */
  options: string[];
}

export interface McpSwitch {
  /** The arguments that print the servers as JSON, and start none. */
  list: readonly string[];
  /** Each server's name and settings, from that JSON. The caller checks their shape. */
  serversIn(listing: unknown): unknown;
  turnOff(names: readonly string[]): string[];
}

/** Command lines that find goat-flow and run its stop hook. */
export interface Launchers {
  /** It needs `sh`. */
  posix: string;
  /** For any shell, cmd and PowerShell included. */
  portable: string;
  /** For any shell too, and for a host that passes quotes on to the program. */
  unquoted: string;
}

export interface StopHook {
  file: string;
  /** Keys that the file must have at its top. */
  header?: Record<string, unknown>;
  /** The keys that lead to the list of stop hooks. */
  list: readonly string[];
  /** The list holds groups, `{ "hooks": [handler] }`, and not handlers. */
  grouped: boolean;
  /** The host was seen to skip a file with one of these. */
  rejects?: readonly ("comments" | "a byte order mark")[];
  handler(launchers: Launchers, timeoutSeconds: number): { command: string; [key: string]: unknown };
  /** The command that an older goat-flow wrote, where it made another use of the launchers. */
  formerCommand?(launchers: Launchers): string;
  /** Names the project's root, where hooks do not run inside it. */
  rootVariable?: string;
  /** Settings that keep the hook from running: each has this value, or is a list that holds it. */
  offSwitches?: readonly { keys: readonly string[]; value: boolean | string }[];
  /** The project's other settings file, which wins over `file`. */
  overriddenBy?: string;
  payload: PayloadFields;
  /** It is shown every host's payloads, and goes by the fields that are its own. */
  waitOf?(payload: Payload): Wait | undefined;
  /** What the agent should know, where the host has taken variables away from the hook and so from the checks. */
  lostVariables?(variables: Environment["variables"]): string | undefined;
  /** The answer that sends the agent back. */
  carryOn(message: string, payload: Payload): object;
  /** The answer that lets it stop, where silence will not do. */
  letStop?: object;
}

export type Payload = Record<string, unknown>;

/** The names of the fields in which a stop's payload says each thing. */
export interface PayloadFields {
  conversation: readonly string[];
  /** Where the agent is working. */
  folders: readonly string[];
  /** Why the turn ended. */
  reason?: readonly string[];
  /** The path of the conversation's transcript. */
  transcript: readonly string[];
}

export interface Subagents {
  folder: string;
  ending: ".md" | ".agent.md" | ".toml";
  /** Beside the name and the description. */
  fields?: Record<string, string | readonly string[]>;
}

/** What the host sets for the commands that its agent runs. */
interface ShellVariables {
  /** Any of these shows that the host is among a process's ancestors. */
  marks: readonly string[];
  /** Seen to hold the id that its stop payload carries. Where there are several, they differ in a subagent. */
  conversation?: readonly string[];
  /** Whether that conversation is known not to run the hooks of the project at `root`. */
  isElsewhere?(conversation: string, root: string, environment: Environment): boolean;
}

interface SkillSearch {
  /** 1 means only the folders directly in the skills folder. */
  depth: number;
  insideSkills: boolean;
  dotFolders: boolean;
  linkedEntry: boolean;
  /** A SKILL.md that lies in the skills folder itself. */
  looseEntry: boolean;
  /** Which it keeps of two skills with one name. "any" varies from run to run, and is mostly the last. */
  sameName: "both" | "first path" | "first folder" | "any";
}
