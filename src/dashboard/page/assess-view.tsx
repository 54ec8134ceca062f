import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Reviews, Row } from "../api.js";
import { AssessPanel } from "./assess-panel.js";
import { NoSkills } from "./audit-view.js";
import { Search, useBatches } from "./long-list.js";
import { linkTo, walkWithArrows } from "./navigation.js";
import { Empty } from "./notices.js";
import { searched, sorted, WHOLE_LISTING } from "./rows.js";
import { GateBadge } from "./skill-table.js";

function Chosen({ row, runners }: { row: Row; runners?: Reviews["runners"] }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  return (
    <div class="stack">
      <div class="heading">
        <div>
          <h2 ref={heading} tabIndex={-1}>
            {row.name}
          </h2>
          <code class="quiet">{row.path}</code>
        </div>
        <a href={linkTo("audit", row.id)}>Structure score {row.score}</a>
      </div>
      <AssessPanel id={row.id} runners={runners} />
    </div>
  );
}

export function AssessView({ rows, reviews, id }: { rows: Row[]; reviews?: Reviews; id?: string }): VNode {
  const [query, setQuery] = useState("");
  const found = useMemo(
    () => sorted(searched(rows, query), { ...WHOLE_LISTING, column: "name" }),
    [rows, query],
  );
  const [drawn, more] = useBatches(
    found,
    query,
    found.findIndex((row) => row.id === id),
  );
  const chosen = rows.find((row) => row.id === id);
  if (rows.length === 0) return <NoSkills />;
  return (
    <>
      <div>
        <h1>Assess</h1>
        <p class="quiet">
          Have a model judge what the score cannot: whether a skill is clear and holds together.
        </p>
      </div>
      <div class="columns picking">
        <section class="card" aria-label="Skills" onKeyDown={walkWithArrows}>
          <div class="toolbar">
            <Search query={query} onQuery={setQuery} />
          </div>
          <div class="picker">
            {drawn.map((row) => {
              const gate = reviews?.gates[row.id];
              return (
                <a key={row.id} href={linkTo("assess", row.id)} aria-current={row === chosen} data-stop>
                  <span>
                    <b>{row.name}</b>
                    <span class="path">{row.path}</span>
                  </span>
                  {reviews?.running.includes(row.id) ? (
                    <span class="spinner" role="img" aria-label="Being assessed" />
                  ) : (
                    gate && <GateBadge {...gate} />
                  )}
                </a>
              );
            })}
            {found.length === 0 && <p class="body quiet">Nothing matches.</p>}
            {more}
          </div>
        </section>
        {chosen ? (
          <Chosen key={id} row={chosen} runners={reviews?.runners} />
        ) : (
          <div class="card">
            <Empty icon="page" title="Choose a skill">
              <p>Its stored verdict appears here, with a button for each runner that you have installed.</p>
            </Empty>
          </div>
        )}
      </div>
    </>
  );
}
