import { applyLevels, type Levels } from "../finding.js";
import type { AuditReport } from "./report.js";

export const MIN_SCORE = { id: "min-score", severity: "error" } as const;

/** A finding, so that every format says why the run failed. */
export function holdToMinimum({ skills }: AuditReport, minimum: number, levels: Levels): void {
  for (const { score, path, losses, findings } of skills) {
    if (score >= minimum) continue;
    const costliest = losses.reduce((most, loss) => (loss.points > most.points ? loss : most));
    const message = `The structure score is ${score}, and the minimum is ${minimum}.`;
    const finding = {
      rule: MIN_SCORE.id,
      severity: MIN_SCORE.severity,
      path,
      line: 1,
      column: 1,
      message,
      hint: costliest.tip,
    };
    findings.unshift(...applyLevels([finding], levels));
  }
}
