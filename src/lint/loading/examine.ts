import type { Harm } from "../../hosts/host.js";
import { type Fault, findFaults } from "./blame.js";
import { type Draft, readDraft } from "./draft/draft.js";
import { encodingSlip } from "./encoding.js";
import { harmOf, type Readings, readByClients } from "./readings.js";
import { createYamlParser } from "./yaml.js";

export interface Examination {
  draft: Draft;
  harm: Harm;
  faults: Fault[];
}

/** Sets what each client makes of `bytes` against what the author meant by `decoded`, and explains the gaps. */
export function examine(bytes: Uint8Array, decoded: string, folder: string): Examination {
  const parse = createYamlParser();
  // Stray carriage returns become line ends or spaces in place, so that offsets stay true.
  const text = decoded.replaceAll("\r\n", " \n").replaceAll("\r", "\n");
  const draft = readDraft(text, parse);
  const encoding = encodingSlip(bytes, decoded);
  const isLost = (meaning: string): boolean => encoding?.repairs === false && meaning.includes("\ufffd");
  const readings = readByClients(bytes, folder, parse);
  const harm = harmOf(
    readings,
    draft.meanings.filter((meaning) => !isLost(meaning)),
  );
  const read = (edited: string): Readings => readByClients(Buffer.from(edited), folder, parse);
  return { draft, harm, faults: findFaults({ text, folder, draft, encoding, readings, harm, read }) };
}
