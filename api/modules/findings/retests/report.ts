import type { SourceRetest } from '../../../../engines/office/data/source.ts';
import type { Context } from '../../../access/context.ts';
import { Prisma } from '../../../generated/prisma/client.ts';
import type { Transaction } from '../../../platform/database.ts';
import { loadOne } from '../../../platform/loaders.ts';
import { sitesIn } from '../../inventory/sites/service.ts';
import { findTallies } from './tally.ts';

/**
 * The evidence of `occurrence` for the write-up. Evidence follows the newest scan, but a retest
 * must not rewrite what was reported, so the scans of rounds are passed over.
 */
export const ORIGINAL_EVIDENCE = Prisma.sql`
  coalesce(
    (SELECT sighting.evidence
     FROM sighting JOIN scan ON scan.id = sighting.scan_id JOIN import ON import.id = scan.import_id
     WHERE sighting.occurrence_id = occurrence.id
       AND NOT EXISTS (SELECT FROM retest_scan WHERE task_id = import.task_id)
     ORDER BY scan.scanned_at DESC, scan.id DESC
     LIMIT 1),
    occurrence.evidence
  )`;

export const originalEvidenceOf = loadOne(
  (ctx: Context, ids: bigint[]) => ctx.db.$queryRaw<{ id: bigint; evidence: string | null }[]>`
    SELECT id, ${ORIGINAL_EVIDENCE} AS evidence FROM occurrence WHERE id = ANY(${ids}::bigint[])`,
  (row) => row.id,
);

/** The rounds that have a result for any of the report's issues, oldest first. */
export async function loadRetests(
  tx: Transaction,
  projectId: string,
  issueIds: bigint[],
): Promise<SourceRetest[]> {
  const positions = new Map(issueIds.map((id, index) => [id, index]));
  const rounds = await tx.retestRound.findMany({
    where: { projectId },
    orderBy: { createdAt: 'asc' },
  });
  const tallies = await findTallies(tx, Prisma.sql`round.project_id = ${projectId}::uuid`);
  const checks = await tx.retestCheck.findMany({
    where: { retestedIssue: { round: { projectId } } },
    include: { tester: { select: { name: true } } },
    orderBy: { id: 'asc' },
  });
  const [defaultSite] = await sitesIn(tx, projectId);
  const checksOf = Map.groupBy(checks, (check) => check.retestedIssueId);

  return rounds.flatMap(({ id: roundId, name, summary }) => {
    const issues = tallies.flatMap(({ id, issueId, fixed, stillPresent, notTested, ...tally }) => {
      const position = positions.get(issueId);
      if (tally.roundId !== roundId || position === undefined) return [];
      const results = (checksOf.get(id) ?? []).map((check) => {
        const { address, hostname, port, protocol, path, outcome, testedAt, basis } = check;
        return {
          place: {
            ...{ address, hostname, port, protocol, path, resource: check.resource },
            site: check.site ?? (address && defaultSite?.name),
          },
          ...{ outcome, testedAt, basis, evidence: check.evidence },
          scannerOutput: check.scannerOutput,
          tester: check.tester?.name ?? null,
        };
      });
      return { position, tally: { fixed, stillPresent, notTested }, results };
    });
    const hasResult = issues.some(({ results }) => results.some(({ outcome }) => outcome));
    if (!hasResult) return [];
    return { name, summary, issues: issues.sort((a, b) => a.position - b.position) };
  });
}
