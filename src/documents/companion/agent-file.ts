import { isUtf8 } from "node:buffer";
import { parse as parseToml, TomlError } from "smol-toml";
import { decodeText } from "../../fs/read.js";
import type { AgentFileFormat } from "../../hosts/agent-file-format.js";
import type { HostId } from "../../hosts/host.js";
import { isMap, type Misfit } from "../../hosts/shapes.js";
import { frontmatterEnd } from "../../markdown/frontmatter-block.js";
import { createYamlParser } from "../../yaml/parse.js";
import { readFrontmatter } from "../frontmatter/frontmatter.js";
import type { Target } from "../manifest/look-up.js";
import type { Page } from "../skill/page.js";
import { hasTemplateSlot } from "./template.js";

interface Fault {
  offset: number;
  /** A clause. */
  message: string;
  hint: string;
}

/** What a host makes of a subagent or a command. With neither fields nor a reason, it has no frontmatter. */
export interface AgentFileReading {
  text: string;
  fields?: Record<string, unknown>;
  /** Why the host gets no fields, though the author wrote some. */
  unparsed?: Fault;
  /** The editor that reads those fields all the same. */
  readBy?: string;
  /** Why the host reads less of the description than its author wrote. */
  cutShort?: Fault;
  isTemplate?: boolean;
}

export interface Sibling extends AgentFileReading {
  /** POSIX, from the host's folder for such files. */
  route: string;
}

export interface AgentFile extends Sibling {
  host: HostId;
  format: AgentFileFormat;
  /** The fields that the host does not accept, or misses. */
  misfits: readonly Misfit[];
  /** Takes a POSIX path from its plugin's folder, if it is in a plugin. */
  lookUp?(target: string): Target;
  /** For the rules of a skill's pages. None for TOML, a README or a template. */
  page?: Page;
  /** The others in that folder. */
  siblings(): Sibling[];
}

const FORM_FAULTS = ["encoding", "block", "syntax"];

function readToml(bytes: Buffer, text: string, { refusesBom }: AgentFileFormat): AgentFileReading {
  const unsaved = (message: string): AgentFileReading => ({
    text,
    unparsed: { offset: 0, message, hint: "Save it as UTF-8 without a BOM." },
  });
  if (!isUtf8(bytes)) return unsaved("the file is not UTF-8 text");
  if (refusesBom && bytes.toString("utf8", 0, 3) === "\ufeff")
    return unsaved("the file starts with a byte order mark");
  try {
    return { text, fields: parseToml(text, { integersAsBigInt: "asNeeded" }) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const lineStart = text.split("\n", error.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
    const reason = /^(?:Invalid TOML document: )?(.*)/.exec(error.message)?.[1];
    const offset = Math.min(lineStart + error.column - 1, text.length);
    const hint = "Correct the TOML. Text with backslashes or several lines goes between ''' and '''.";
    return { text, unparsed: { offset, message: `it is not valid TOML (${reason})`, hint } };
  }
}

/** The diagnosis is that of a skill's frontmatter, which the hosts parse in the same way. */
function explain(bytes: Buffer, text: string, host: HostId): Fault | undefined {
  const { faults, fields } = readFrontmatter(bytes, text, "");
  if (fields.size === 0) return undefined;
  const ofForm = faults.filter(({ kind }) => FORM_FAULTS.includes(kind));
  const fault = ofForm.find(({ hosts }) => hosts[host]) ?? ofForm.find(({ kind }) => kind !== "encoding");
  const hint = "Put quotes around each value that has a colon or starts with a bracket.";
  return fault ?? { offset: 0, message: "the frontmatter is not valid YAML", hint };
}

function findCut(bytes: Buffer, text: string, host: HostId): Fault | undefined {
  if (!/^description:.*(?:[ \t]#|---)/m.test(text.slice(0, frontmatterEnd(text)))) return undefined;
  return readFrontmatter(bytes, text, "").faults.find(
    ({ kind, hosts }) => FORM_FAULTS.includes(kind) && hosts[host] === "misread",
  );
}

function editorThatReads(text: string, format: AgentFileFormat): string | undefined {
  if (!format.editorWithTabs || !text.includes("\t")) return undefined;
  const spaced = text.replace(/^[ \t]+/gm, (indent) => " ".repeat(indent.length));
  return isMap(format.parseFrontmatter?.(spaced, createYamlParser())?.value)
    ? format.editorWithTabs
    : undefined;
}

export function readAgentFile(bytes: Buffer, host: HostId, format: AgentFileFormat): AgentFileReading {
  const text = decodeText(bytes);
  if (!format.parseFrontmatter) return readToml(bytes, text, format);
  const fields = format.parseFrontmatter(bytes.toString(), createYamlParser())?.value;
  const isTemplate = hasTemplateSlot(text.slice(0, frontmatterEnd(text) || text.indexOf("\n") + 1));
  return isMap(fields)
    ? { text, isTemplate, fields, cutShort: findCut(bytes, text, host) }
    : { text, isTemplate, unparsed: explain(bytes, text, host), readBy: editorThatReads(text, format) };
}
