import type { FrontmatterRule } from "./rule.js";
import { fieldLength } from "./rules/field-length.js";
import { fieldType } from "./rules/field-type.js";
import { fileEncoding } from "./rules/file-encoding.js";
import { frontmatterBlock } from "./rules/frontmatter-block.js";
import { frontmatterSyntax } from "./rules/frontmatter-syntax.js";
import { nameFormat } from "./rules/name-format.js";
import { nameMismatch } from "./rules/name-mismatch.js";
import { requiredField } from "./rules/required-field.js";
import { unknownKey } from "./rules/unknown-key.js";

export const FRONTMATTER_RULES: readonly FrontmatterRule[] = [
  fileEncoding,
  frontmatterBlock,
  frontmatterSyntax,
  requiredField,
  fieldType,
  fieldLength,
  nameFormat,
  nameMismatch,
  unknownKey,
];
