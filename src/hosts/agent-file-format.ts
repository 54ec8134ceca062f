import type { GenericSchema } from "valibot";
import type { ParseYaml, Yaml } from "../yaml/nodes.js";

/** How one host reads its subagents, or its commands. */
export interface AgentFileFormat {
  role: "subagent" | "command";
  /** Matches the POSIX path of such a file. Its first group is the path up to the end of the host's folder for them. */
  path?: RegExp;
  /** From the text as it was saved: nothing if there is no block, or none that it can parse. TOML files have none. */
  parseFrontmatter?(text: string, parse: ParseYaml): Yaml | undefined;
  /** It is loaded as a skill is: its arguments are filled in, and its commands are run. */
  loadsAsSkill?: true;
  /** A TOML file may not start with a byte order mark. */
  refusesBom?: true;
  /** An editor that reads the same folder, and counts a tab as one column of indentation. */
  editorWithTabs?: string;
  /** What the fields must be like. */
  shape: GenericSchema;
  /** A file beside its folder. What that one names gets its fields from there too, and needs no shape. */
  declaredIn?: string;
  /** What the host does with a file that it cannot parse, as in "skips this subagent". */
  ifUnparsed: string;
  /** The same for fields of another shape. By default, as for a file that it cannot parse. */
  ifMisfit?: string;
  /** What is still of use though it is amiss, and so gets a warning. */
  survives?: readonly ("unparsed" | "missing")[];
  /** Keys that authors expect to work here, each with the remedy. */
  ignoredKeys?: Record<string, string>;
  /** Keys of several words, which it reads in no other spelling. */
  exactKeys?: readonly string[];
  /** Keys of which it ignores any other value. */
  choices?: Record<string, readonly string[]>;
  /** The short names of its models. It takes any other name for the id of one. */
  modelAliases?: readonly string[];
  /** What the name of any of its tools is like. */
  toolName?: RegExp;
  /** Of two files in its folder with one name, it loads one. */
  needsUniqueName?: true;
}
