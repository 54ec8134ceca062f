import path from "node:path";
import type { FileTree, TreeEntry } from "../../fs/file-tree.js";
import { decodeText } from "../../fs/read.js";
import { unlessUnusable } from "../../fs/system-error.js";
import { ENTRY_FILE } from "../../fs/well-known-paths.js";
import { isIgnoredByGit, isKeptFromGit } from "../../git/kept-from-git.js";
import { mayBeUnfetched } from "../../git/work-tree.js";
import { oncePer } from "../../once.js";

const MAX_SKILLS_READ = 200;
const MAX_QUESTIONS_OF_A_SKILL = 200;
const MAX_KEPT_TEXT = 4 * 1024 * 1024;

/** The skills of one folder ask the same things about what lies around them, so each answer is kept. Paths are absolute. */
class LookedUp {
  readonly #tree: FileTree;
  readonly #exists = new Map<string, boolean>();
  readonly #lists = new Map<string, readonly TreeEntry[]>();
  readonly #texts = new Map<string, string | undefined>();
  readonly #ignored = new Map<string, boolean>();
  readonly #questions = new Map<string, number>();
  #keptText = 0;
  /** Only the last, since skills come folder by folder. */
  #skills?: { folder: string; texts: readonly string[] };

  /** Many links may lead into one empty folder, and each question starts git. */
  readonly isUnfetched = oncePer(
    (folder: string) => this.list(folder).length === 0 && mayBeUnfetched(folder, this.#tree.environment),
  );

  constructor(tree: FileTree) {
    this.#tree = tree;
  }

  exists(file: string): boolean {
    const exists = this.#exists.get(file) ?? unlessUnusable(() => this.#tree.kindOf(file)) !== undefined;
    this.#exists.set(file, exists);
    return exists;
  }

  list(folder: string): readonly TreeEntry[] {
    const entries = this.#lists.get(folder) ?? unlessUnusable(() => this.#tree.list(folder)) ?? [];
    this.#lists.set(folder, entries);
    return entries;
  }

  textOf(file: string): string | undefined {
    if (this.#texts.has(file)) return this.#texts.get(file);
    const text = this.exists(file) ? unlessUnusable(() => decodeText(this.#tree.read(file))) : undefined;
    if (this.#keptText > MAX_KEPT_TEXT) {
      this.#texts.clear();
      this.#keptText = 0;
    }
    this.#texts.set(file, text);
    this.#keptText += text?.length ?? 0;
    return text;
  }

  /** The text of each SKILL.md one level below `folder`. */
  skillTextsIn(folder: string): readonly string[] {
    if (this.#skills?.folder !== folder) {
      const files = this.list(folder)
        .slice(0, MAX_SKILLS_READ)
        .map(({ name }) => path.join(folder, name, ENTRY_FILE));
      this.#skills = { folder, texts: files.flatMap((file) => this.textOf(file) ?? []) };
    }
    return this.#skills.texts;
  }

  /** `file` is POSIX, from `folder`. Many skills may link to one missing file, and each question starts git. */
  isKeptFromGit(folder: string, file: string): boolean {
    const real = unlessUnusable(() => this.#tree.realPath(folder)) ?? folder;
    return isKeptFromGit(file, (each) => {
      const target = path.resolve(real, each);
      const asked = this.#questions.get(folder) ?? 0;
      if (!this.#ignored.has(target) && (asked < MAX_QUESTIONS_OF_A_SKILL || each === ENTRY_FILE)) {
        this.#questions.set(folder, asked + 1);
        this.#ignored.set(target, isIgnoredByGit(folder, each, this.#tree.environment));
      }
      return this.#ignored.get(target) ?? false;
    });
  }
}

const byTree = new WeakMap<FileTree, LookedUp>();

/** A tree serves one call, and these answers go with it. */
export function lookedUpIn(tree: FileTree): LookedUp {
  const lookedUp = byTree.get(tree) ?? new LookedUp(tree);
  byTree.set(tree, lookedUp);
  return lookedUp;
}
