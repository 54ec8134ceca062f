import type { Command } from "commander";
import { listGoals } from "../../../goal/loop/list.js";
import type { OpenGoal } from "../../../goal/loop/open.js";
import { showGoal } from "../../../goal/loop/readiness.js";
import { withoutUndone } from "../../../goal/loop/undone.js";
import { goalListReport, goalReport, timeReport } from "../../../reporters/goal.js";
import type { Report } from "../../../reporters/report.js";
import { emit } from "../../emit.js";
import { goalCommand } from "../../goal-command.js";
import { type ReportOptions, withExamples, withFormat } from "../../options.js";
import { currentWorkspace } from "../../workspace.js";

function showing(
  report: (goal: OpenGoal) => Report,
): (id: string | undefined, options: ReportOptions) => Promise<void> {
  return async (id, options) =>
    emit(report(await withoutUndone(await showGoal(currentWorkspace(), id))), options);
}

export function register(goal: Command): void {
  const list = goal.command("list").description("Show each goal's status, and whether this checkout runs it");
  withExamples(withFormat(list), "goal list --json").action(async (options: ReportOptions) =>
    emit(goalListReport(await listGoals(currentWorkspace())), options),
  );
  goalCommand(goal, "status", "Show the criteria, the phase and the budget left", "status --json").action(
    showing((each) => goalReport(each, "status")),
  );
  goalCommand(goal, "next", "Give the next step, and any memory checkpoint that is due").action(
    showing((each) => goalReport(each, "next")),
  );
  goalCommand(goal, "report", "Print each criterion beside its evidence, and the time by activity").action(
    showing(timeReport),
  );
}
