import { LIVE_PROJECT } from '../../../access/live.ts';
import {
  ERASURE_PARTS,
  type ErasurePart,
  NO_POLICY,
  plannedDates,
  type Policy,
} from '../../../domain/retention.ts';
import type { ErasureNotice, Project, ProjectRetention } from '../../../generated/prisma/client.ts';
import type { Transaction } from '../../../platform/database.ts';
import { HOLDS_SCAN } from '../../inventory/imports/service.ts';

export type RuleSource = 'PROJECT' | 'CLIENT' | 'FIRM';

export interface PlannedErasure {
  part: ErasurePart;
  plannedOn: Date;
  source: RuleSource;
}

/** All that decides when a project is erased. */
export interface Standing {
  project: Pick<Project, 'id' | 'name' | 'endDate' | 'clientId' | 'createdAt'>;
  policy: Policy;
  own: ProjectRetention | undefined;
  /** Those of which the project has anything. */
  storedParts: ErasurePart[];
  /** Also under a hold. It leaves out a part of which the project has nothing. */
  plans: PlannedErasure[];
  notices: ErasureNotice[];
}

/** Of the projects that are not deleted, in a fixed number of statements. Without ids, of all. */
export async function standingsOf(db: Transaction, ids?: string[]): Promise<Standing[]> {
  const where = { projectId: ids && { in: ids } };
  const projects = await db.project.findMany({
    where: { id: where.projectId, ...LIVE_PROJECT },
    select: { id: true, name: true, endDate: true, clientId: true, createdAt: true },
  });
  const policies = new Map((await db.retentionPolicy.findMany()).map((it) => [it.clientId, it]));
  const owns = new Map(
    (await db.projectRetention.findMany({ where })).map((own) => [own.projectId, own]),
  );
  const notices = Map.groupBy(
    await db.erasureNotice.findMany({ where }),
    ({ projectId }) => projectId,
  );
  const withCredentials = await db.credential.groupBy({ by: 'projectId', where });
  const withScans = await db.task.groupBy({ by: 'projectId', where: { ...where, ...HOLDS_SCAN } });
  const holders = {
    CREDENTIALS: new Set(withCredentials.map(({ projectId }) => projectId)),
    SCANS: new Set(withScans.map(({ projectId }) => projectId)),
  };

  return projects.map((project) => {
    const chosen = policies.get(project.clientId) ?? policies.get(null);
    const [policy, own] = [chosen ?? NO_POLICY, owns.get(project.id)];
    const dates = plannedDates(policy, project.endDate, own?.eraseOn ?? null);
    const storedParts = ERASURE_PARTS.filter(
      (part) => part === 'PROJECT' || holders[part].has(project.id),
    );
    const plans = storedParts.flatMap((part): PlannedErasure[] => {
      const plannedOn = dates[part];
      if (!plannedOn) return [];
      if (part === 'PROJECT' && own?.eraseOn) return [{ part, plannedOn, source: 'PROJECT' }];
      return [{ part, plannedOn, source: chosen?.clientId ? 'CLIENT' : 'FIRM' }];
    });
    return { project, policy, own, storedParts, plans, notices: notices.get(project.id) ?? [] };
  });
}

/** Holds, dates, warnings, erasures and the deletion of one project take turns on this lock. */
export async function lockStanding(tx: Transaction, id: string): Promise<Standing | undefined> {
  await tx.$executeRaw`SELECT FROM project WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  return (await standingsOf(tx, [id]))[0];
}
