import type { Bundle } from "./bundle.js";
import type { Surroundings } from "./surroundings.js";

const SETTINGS_OF_A_HOME =
  /^(?:\.|dot[_-])?(?:zshrc|bashrc|bash_profile|gitconfig|vimrc|tmux\.conf)$|^\.chezmoi/;
/** How chezmoi and Stow spell .claude in a repository. */
const SPELLED_OUT_DOT = /(?:^|\/)(?:[a-z]+_)*dot[_-][\w-]+\//;
/** What chezmoi takes off a name as it puts the file in place. */
const ATTRIBUTES =
  /(?<=^|\/)(?:(?:create|empty|exact|executable|literal|private|readonly|symlink)_)+|\.tmpl$/g;

/** Whether the project is its owner's home folder, kept in git. */
export function isInDotfiles({ above, list, fromRoot }: Surroundings): boolean {
  return (
    SPELLED_OUT_DOT.test(fromRoot(".")) ||
    list(above.at(-1) ?? ".").some(({ name }) => SETTINGS_OF_A_HOME.test(name))
  );
}

/** Whether one of the skill's files gets this path once it is in the home folder, as executable_run.sh becomes run.sh. */
export function isPlacedFromDotfiles({ files, surroundings }: Bundle, file: string): boolean {
  return files.some((each) => each.replace(ATTRIBUTES, "") === file) && isInDotfiles(surroundings);
}
