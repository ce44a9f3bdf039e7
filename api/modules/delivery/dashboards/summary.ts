import { type Context, requireUser } from '../../../access/context.ts';
import { IS_STANDING } from '../../../access/live.ts';
import { visibleProjects } from '../../../access/visibility.ts';
import type { Project, User } from '../../../generated/prisma/client.ts';
import { found } from '../../../platform/errors.ts';
import { requireFeature } from '../../instance/plans/service.ts';
import { findGroup } from '../../people/groups/service.ts';
import { staffIn } from '../../project/projects/service.ts';
import type { Dashboard } from './dashboard.ts';
import { dayFrom, RANGE_DAYS, type TimeRange } from './days.ts';
import { type RiskCount, riskCountsOf } from './issue-figures.ts';

export const MAX_RANKED_PROJECTS = 20;

export interface Summary extends Dashboard {
  projects: Project[];
}

/** The active projects that the caller can see, optionally those in a group or below it. */
export async function getSummary(ctx: Context, groupId?: string | null): Promise<Summary> {
  requireUser(ctx);
  await requireFeature(ctx, 'summary');
  if (groupId) found(await findGroup(ctx, groupId), 'Group');
  const group = groupId ? { lineage: { some: { ancestorId: groupId } } } : undefined;
  const projects = await ctx.db.project.findMany({
    where: { ...visibleProjects(ctx), archivedAt: null, group },
    orderBy: [{ startDate: 'asc' }, { name: 'asc' }],
  });
  return { projects, projectIds: projects.map(({ id }) => id) };
}

export interface RiskBreakdown {
  /** Of a project or a group. */
  id: string;
  projectCount: number;
  byRisk: RiskCount[];
}

function worstFirst(first: RiskBreakdown, second: RiskBreakdown): number {
  const differences = first.byRisk.map(
    ({ count }, index) => (second.byRisk[index]?.count ?? 0) - count,
  );
  return differences.find((difference) => difference !== 0) ?? 0;
}

/** Issues by risk for each project, or for each group that directly holds projects. */
export async function risksBy(
  ctx: Context,
  { projects, projectIds }: Summary,
  key: 'id' | 'groupId',
): Promise<RiskBreakdown[]> {
  const rows = await ctx.db.$queryRaw<{ projectId: string; risk: number; count: number }[]>`
    SELECT project_id AS "projectId", risk, count(*)::int
    FROM issue WHERE project_id = ANY(${projectIds}::uuid[]) AND ${IS_STANDING}
    GROUP BY project_id, risk`;
  const rowsByProject = Map.groupBy(rows, ({ projectId }) => projectId);
  return [...Map.groupBy(projects, (project) => project[key])]
    .map(([id, members]) => ({
      id,
      projectCount: members.length,
      byRisk: riskCountsOf(members.flatMap((project) => rowsByProject.get(project.id) ?? [])),
    }))
    .sort(worstFirst);
}

/** The days on which one person works on one project. */
export interface Booking {
  project: Project;
  startDate: Date;
  endDate: Date;
}

export interface Workload {
  user: User;
  bookings: Booking[];
  activeProjectCount: number;
}

export interface Timeline {
  firstDay: Date;
  lastDay: Date;
  people: Workload[];
}

/** Who works on which project, in a window with today at its middle. Read-only members do not. */
export async function timelineOf(
  ctx: Context,
  summary: Summary,
  range: TimeRange,
): Promise<Timeline> {
  const today = dayFrom(new Date());
  const reach = Math.floor(RANGE_DAYS[range] / 2);
  const [firstDay, lastDay] = [dayFrom(today, -reach), dayFrom(today, reach)];
  const overlaps =
    (from: Date, to: Date) =>
    ({ startDate, endDate }: Booking): boolean =>
      startDate <= to && endDate >= from;
  const projectById = new Map(summary.projects.map((project) => [project.id, project]));

  const staff = await staffIn(ctx.db, summary.projectIds, false);
  staff.sort((a, b) => a.user.name.localeCompare(b.user.name));
  const people = [...Map.groupBy(staff, ({ user }) => user.id).values()].flatMap((own) => {
    const bookings = own
      .flatMap(({ projectId, period }) => {
        const project = projectById.get(projectId);
        return project && period ? { project, ...period } : [];
      })
      .filter(overlaps(firstDay, lastDay))
      .sort(
        (a, b) =>
          a.startDate.getTime() - b.startDate.getTime() ||
          a.project.name.localeCompare(b.project.name),
      );
    const activeProjectCount = bookings.filter(overlaps(today, today)).length;
    return own[0] && bookings.length > 0 ? { user: own[0].user, bookings, activeProjectCount } : [];
  });
  return { firstDay, lastDay, people };
}
