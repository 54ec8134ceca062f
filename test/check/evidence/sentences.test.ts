import { expect, test } from "vitest";
import { at, CLAUDE, faultsIn } from "./support.js";

const faultsOf = (body: string) =>
  faultsIn({
    ...at(CLAUDE, `${body}\n\n## Tools\n\nRead scripts/scale.txt.`),
    [`${CLAUDE}/scripts/scale.txt`]: "",
  });
const table = (title: string) =>
  `| Task | ${title} |\n|---|---|\n| Create a label | \`references/labels.md\` |`;

test.each([
  "If there is no tray, see [the set-up](references/start.md).",
  "If `trays.json` does not exist, run `scripts/start.sh`.",
  "When a jam exists, follow [the remedy](references/remedy.md).",
  "如果托盘不存在，请阅读 [说明](references/start.md)。",
  "Print the labels with `scripts/print.py`.",
  "`scripts/print.py` writes the labels.",
  "`scripts/print.py` でラベルを生成します。",
  "Führe `scripts/wiegen.py` aus.",
  "Write the label following the form in `references/label.md`.",
  "`scripts/sum.py` を実行して表を作成します。",
  "(Optional) Read [the history](references/history.md).",
  "Para crear una etiqueta, lea `references/etiqueta.md`.",
  table("Read"),
  table("Reference"),
  "Check the weight against the bundled `scripts/weigh.py`.",
  "This skill includes `scripts/weigh.py`, for heavy parcels.",
  "用本技能自带的 `scripts/weigh.py` 称重。",
  "同梱の `scripts/weigh.py` が重さを量ります。",
  "[手引き](guide.md) に沿って伝票を作成します。",
  "[見本](references/form.md) をもとに伝票を作成します。",
  "Read `references/trays.md`. If the van is missing, wait.",
  "Run `scripts/sort.sh` or `./scripts/scale.txt`.",
  "In the morning, run:\n\n```sh\nsh scripts/sort.sh\n```",
  "The clerk says:\n\n> See [the rota](rota.md).",
  "Treat [the slip](slip.md) as the output format.",
  "Find the street in [the list](references/streets.md). If not, create a ticket.",
  "在 [街道表](references/streets.md) 中查找。如果不存在，则退回。",
  "（可选）阅读 [历史](references/history.md)。",
  "**Before sorting:**\n\n> Read `references/trays.md`.",
  "In `winter`, do this:\n\n- Read `references/snow.md`",
])("a file is needed in %j", async (body) => {
  expect(await faultsOf(body)).toEqual(["error broken-reference"]);
});

test.each([
  "If `references/desk.md` is missing, use the usual trays.",
  "If desk.md does not exist, see below for `references/desk.md`.",
  "If a list of desks exists, read `references/local.md`.",
  "If local settings exist, read [them](references/local.md).",
  "If it exists, read [the list](references/desk.md).",
  "Falls `references/tisch.md` vorhanden ist, lies sie.",
  "Si existe `references/mesa.md`, úsalo.",
  "Speichere das Gewicht in `references/gewicht.md`.",
  "Guarda el peso en `peso.md` y enlázalo: [Peso](peso.md).",
  "Ein Skill hat oft Seiten, z. B. `references/porto.md`.",
  "Lies `references/porto.md` im Skill `post`.",
  "People may keep their rules in `references/own.md`.",
  "A package with `scripts/print.py` is heavy.",
  "Read `references/desk.md` (optional, never committed).",
  "Create these files:\n\n| File | Holds |\n|-|-|\n| [sum.md](sum.md) | The total |",
  "If it exists and is not empty, read `references/desk.md`.",
  "If a rota exists, read [it](references/desk.md).",
  "(Optional) Read `references/desk.md` for your own rules.",
  "In the shop's project:\n\n- `scripts/print.py` writes the labels",
  `## Examples\n\n${table("Reference")}`,
  table("Check"),
  "It needs [the rota](references/rota.md) at hand. If not, create it.",
  "## Files to create\n\n- `scripts/scale.txt`\n- `scripts/print.py`",
  table("Output"),
  "Read `references/rounds.md`. On the first run it does not exist.",
  "Lies `references/runden.md`. Fehlt die Datei, beginne leer.",
  "读取 `references/rounds.md`。如果文件不存在，就跳过。",
  "[Your rounds](rounds.md) (create it once) come first.",
  "Use `scripts/page.js` or `./scripts/page.js`, with no slash in front.",
  "In `depot`, run:\n\n```sh\nsh scripts/sort.sh\n```",
  "Add this to the depot's README:\n\n> See [the rota](rota.md).",
  "Use the project's bundled `scripts/lint.sh`.",
  "使用项目自带的 `scripts/build.sh`。",
  "生成清单，核对通过后放到 `references/list.md`。",
  "See the **scales skill's own** `references/tare.md`.",
  "Load `references/tare.md` from that skill.",
  'Offer a short cut, such as "Skip to [the total](#total)".',
  "```markdown\n# Slip\n\n```<language>\ncode\n```\n\n- [More](more.md)\n```\n\nFile it.",
  "The wiki takes [a page](Page.md) as a link format.",
])("none is in %j", async (body) => {
  expect(await faultsOf(body)).toEqual([]);
});
