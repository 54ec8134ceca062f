import { counted } from "../english.js";
import type { HostId } from "../hosts/host.js";
import { Choices } from "./choices.js";
import { placesFor, planRemoval, planSkill, type Site, type Wish } from "./install-skill.js";
import { isDocs, type Lock, type LockEntries, type LockedSource, unionOfAgents } from "./lockfile.js";
import { fold } from "./names.js";
import { displaySource, type Offer, type Offers } from "./offers.js";
import type { Plan } from "./outcome.js";
import { toNotice } from "./pack.js";
import { Layout, originOf } from "./places.js";
import { defaultAgents, foldersOf, type Scope } from "./scope.js";
import { copyOfLock, dropUnusedSources, offeredBy, selectSkills, unknownSkill } from "./selection.js";
import { BUILT_IN, type NamedSource, sourceIdentity } from "./source.js";
import { readUnfinished } from "./unfinished.js";

export interface InstallRequest {
  agents?: HostId[];
  skills?: string[];
  from?: NamedSource;
  update?: boolean;
  force?: true | string[];
  keep?: string[];
}

/** One source's part in a run. */
interface Part {
  id: string;
  source: LockedSource;
  offer: Offer;
  names: string[];
}

interface Run {
  request: InstallRequest;
  site: Site;
  before: LockEntries;
  plan: Plan & { lock: LockEntries };
}

function sourcesOf(lock: LockEntries, { from, skills }: InstallRequest): NamedSource[] {
  const locked = [...lock.sources].map(([id, { ref }]) => ({ id, ref }));
  if (from)
    return [
      { ...from, id: locked.find(({ id }) => sourceIdentity(id) === sourceIdentity(from.id))?.id ?? from.id },
    ];
  return lock.sources.has(BUILT_IN) || (locked.length > 0 && !skills)
    ? locked
    : [...locked, { id: BUILT_IN }];
}

async function gatherParts(
  layout: Layout,
  lock: LockEntries,
  usual: HostId[],
  request: InstallRequest,
  offers: Offers,
): Promise<Part[]> {
  const explicit = request.from !== undefined;
  const parts: Part[] = [];
  let unclaimed = request.skills;
  for (const named of sourcesOf(lock, request)) {
    const { id, ref } = named;
    const wanted = unclaimed?.filter((name) => explicit || (lock.skills.get(name)?.source ?? id) === id);
    if (wanted?.length === 0) continue;
    const offer = await offers.from(layout, lock, {
      source: named,
      explicit,
      update: request.update === true,
      names: wanted,
    });
    const earlier = lock.sources.get(id);
    const source: LockedSource = {
      ref,
      commit: offer.commit ?? earlier?.commit,
      agents: earlier
        ? unionOfAgents(earlier.agents, (!wanted && request.agents) || [])
        : (request.agents ?? usual),
      selection: earlier?.selection ?? (wanted ? "named" : "all"),
      deselected: earlier?.deselected.filter((name) => !wanted?.includes(name)) ?? [],
    };
    const names = selectSkills(lock, id, source, offer, wanted);
    unclaimed = unclaimed?.filter((name) => !names.includes(name));
    parts.push({ id, source, offer, names });
  }
  const [unknown] = unclaimed ?? [];
  if (unknown === undefined) return parts;
  const unread = parts.find(
    ({ id, offer }) => offer.unread && lock.sources.get(id)?.deselected.includes(unknown),
  );
  const where = `in ${request.from ? displaySource(layout.scope, request.from.id) : "the sources that were read"}`;
  throw (
    unread?.offer.unread ??
    unknownSkill(
      unknown,
      parts.flatMap(({ id, offer }) => offeredBy(offer, id)),
      where,
    )
  );
}

/** Settles a name that another source has. Gives true if the wish is to take it over. */
function settleClash(
  { request, site, plan }: Run,
  part: Part,
  wish: Wish,
  ownerName: string,
  owner: string,
): boolean {
  const places = placesFor(site, wish);
  const files = ["", ...wish.offered.read().files.keys()];
  const choices = places.flatMap((place) => files.map((file) => site.choices.of(place, file)));
  if (request.from && ownerName === wish.name && choices.includes("force")) return true;
  if (choices.includes("keep")) part.source.deselected.push(wish.name);
  else {
    const step = { file: "", action: "conflict", conflict: "other-source", backUp: false } as const;
    const copies = places.slice(0, 1).map((place) => ({ place, steps: [step] }));
    plan.skills.push({ name: wish.name, source: part.id, agents: wish.agents, held: true, owner, copies });
  }
  return false;
}

function planDropped({ site, before, plan }: Run, name: string): void {
  const skill = before.skills.get(name);
  if (!skill) return;
  const places = site.layout.placesOf(name, [...skill.copies.keys()]);
  for (const place of places) site.layout.requireReach(place, site.namedFolders);
  const copies = places.map((place) => planRemoval(place, skill, site.origins));
  plan.skills.push({ name, source: skill.source, agents: [], held: false, copies });
  plan.lock.skills.delete(name);
}

function planNamed(run: Run, part: Part, name: string, usual: HostId[]): void {
  const { request, site, plan } = run;
  const { id, source, offer } = part;
  const offered = offer.skills.get(name);
  if (!offered) {
    planDropped(run, name);
    return;
  }
  const [ownerName, earlier] =
    [...plan.lock.skills, ...run.before.skills].find(([each]) => fold(each) === fold(name)) ?? [];
  const own = earlier?.source === id;
  const clash = earlier && !own && earlier.copies.size > 0;
  const before = ownerName === name && (own || clash) ? earlier : undefined;
  const forNew = (request.skills && request.agents) || (source.agents.length > 0 ? source.agents : usual);
  const agents = isDocs(name, id)
    ? []
    : unionOfAgents(before?.agents ?? [], own && before ? (request.agents ?? []) : forNew);
  const wish = { name, source: id, agents, offered, before, unread: offer.unread && toNotice(offer.unread) };
  if (clash && !settleClash(run, part, wish, ownerName ?? name, earlier.source)) return;

  const planned = planSkill(site, wish);
  plan.skills.push(planned.plan);
  plan.notices.push(...offered.read().notices);
  if (clash && planned.plan.held) return;
  plan.lock.skills.set(name, planned.entry);
  if (earlier && !own) plan.lock.sources.get(earlier.source)?.deselected.push(name);
}

function noteUnselected({ request, site, plan }: Run, { id, offer, names }: Part): void {
  const rest = offeredBy(offer, id).filter((name) => !names.includes(name));
  if (request.from && !request.skills && rest.length > 0)
    plan.notices.push({
      message: `${displaySource(site.layout.scope, id)} also has ${counted(rest.length, "skill")} that you have not selected.`,
      hint: `Add any with --skill: ${rest.slice(0, 12).join(" ")}${rest.length > 12 ? " …" : ""}`,
    });
}

/** Reads the sources and the disk, and writes nothing. */
export async function planInstall(
  scope: Scope,
  lock: Lock | undefined,
  request: InstallRequest,
  offers: Offers,
): Promise<Plan> {
  const layout = new Layout(scope);
  const before = copyOfLock(lock);
  const usual = lock?.agents.length ? lock.agents : defaultAgents(scope);
  const parts = await gatherParts(layout, before, usual, request, offers);

  const reread = (name: string, source: string): boolean =>
    parts.some(({ id, offer }) => id === source && offer.skills.has(name));
  const origins = [
    ...[...before.skills].flatMap(([name, skill]) => (reread(name, skill.source) ? [] : skill)),
    ...parts.flatMap(({ id, offer }) => [...offer.skills.values()].map(({ path }) => ({ source: id, path }))),
  ].flatMap((skill) => originOf(scope, skill) ?? []);
  const site: Site = {
    layout,
    origins,
    choices: new Choices(scope.root, request.force, request.keep),
    namedFolders: request.agents && foldersOf(scope, request.agents),
    unfinished: readUnfinished(scope),
  };
  const run: Run = {
    request,
    site,
    before,
    plan: { skills: [], lock: copyOfLock(lock), notices: [], failures: [] },
  };
  const { plan } = run;
  for (const part of parts.filter(({ names }) => names.length > 0 || !request.skills)) {
    plan.lock.sources.set(part.id, part.source);
    plan.notices.push(...part.offer.notices);
    if (part.offer.failed && part.offer.unread) plan.failures.push(part.offer.unread);
    for (const name of part.names) planNamed(run, part, name, usual);
    noteUnselected(run, part);
  }
  if (!plan.skills.some(({ fault }) => fault)) site.choices.requireAllUsed();
  dropUnusedSources(plan.lock);
  return plan;
}
