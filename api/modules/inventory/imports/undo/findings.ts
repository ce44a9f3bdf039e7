import { refreshDrafts } from '../merge/drafts.ts';
import { refreshEvidence } from '../merge/evidence.ts';
import type { Session } from '../session.ts';
import type { Tally } from '../tally.ts';

/** Rows that a person's work leaves on an issue without editing it, as `table.column`. */
export const WORK_ON_ISSUES = {
  discussed: ['message.issue_id', 'comment.node_id'],
  sent: [
    'issue_copy.issue_id',
    'jira_ticket.issue_id',
    'publication.issue_id',
    'shared_issue.issue_id',
  ],
  linked: [
    ...['checkmark_link.node_id', 'wiki_link.node_id', 'predecessor_link.issue_id'],
    ...['report_choice.issue_id', 'contact_finding.issue_id'],
  ],
};

function hasBeen(work: keyof typeof WORK_ON_ISSUES): string {
  return WORK_ON_ISSUES[work]
    .map((column) => `EXISTS (SELECT FROM ${column.split('.')[0]} WHERE ${column} = issue.id)`)
    .join(' OR ');
}

/** Leaves `orphan_finding`, those that no other scan reports, and `orphan_issue`, their issues. */
async function findOrphans(session: Session): Promise<void> {
  await session.define(
    'orphan_finding',
    `SELECT finding_id AS id, (SELECT issue_id FROM finding WHERE id = finding_id) AS issue_id
     FROM undone_finding_report undone
     WHERE NOT EXISTS (SELECT FROM finding_report WHERE finding_id = undone.finding_id OFFSET 0)`,
  );
  await session.define(
    'orphan_issue',
    `SELECT issue.id, issue.deleted_at IS NOT NULL AS is_deleted,
            CASE
              WHEN issue.touched_at IS NOT NULL THEN 'edited'
              WHEN ${hasBeen('discussed')} THEN 'discussed'
              WHEN ${hasBeen('sent')} THEN 'sent'
              WHEN EXISTS (SELECT FROM node WHERE parent_id = issue.id AND creator_id IS NOT NULL)
                THEN 'annotated'
              WHEN EXISTS (
                SELECT FROM retested_issue JOIN retest_check ON retested_issue_id = retested_issue.id
                WHERE issue_id = issue.id AND outcome IS NOT NULL
              ) THEN 'retested'
              WHEN ${hasBeen('linked')}
                OR EXISTS (
                  SELECT FROM occurrence WHERE issue_id = issue.id AND finding_id IS NULL
                ) THEN 'linked'
            END AS reason_to_keep
     FROM (SELECT DISTINCT issue_id FROM orphan_finding) orphan,
     LATERAL (SELECT * FROM issue WHERE id = orphan.issue_id FOR UPDATE) issue`,
  );
}

/**
 * An issue that a person has worked on, and that only this import brought, stays with its assets.
 * So does an occurrence that they moved or remarked on, and every tombstone. A deleted issue
 * keeps them too, because it can be restored.
 */
export async function undoFindings(session: Session, tally: Tally): Promise<void> {
  await findOrphans(session);
  await session.define(
    'orphan_occurrence',
    `SELECT own.id,
            own.remark IS NOT NULL
              OR own.issue_id IS DISTINCT FROM (SELECT issue_id FROM finding WHERE id = finding_id)
              OR orphan_issue.reason_to_keep IS NOT NULL AS is_kept
     FROM undone_sighting undone
     CROSS JOIN LATERAL (
       SELECT id, issue_id, finding_id, remark FROM occurrence
       WHERE id = undone.occurrence_id AND removed_at IS NULL
       OFFSET 0
     ) own
     LEFT JOIN orphan_finding ON orphan_finding.id = own.finding_id
     LEFT JOIN orphan_issue ON orphan_issue.id = orphan_finding.issue_id
     WHERE NOT EXISTS (SELECT FROM sighting WHERE occurrence_id = own.id OFFSET 0)`,
  );
  const removed = await session.run(`
    DELETE FROM occurrence
    WHERE id = ANY (ARRAY(SELECT id FROM orphan_occurrence WHERE NOT is_kept))`);
  tally.count('AFFECTED_ASSET', 'removed', removed);
  tally.count('AFFECTED_ASSET', 'kept', await session.count('orphan_occurrence WHERE is_kept'));
  await refreshEvidence(session, 'TABLE undone_sighting');
  tally.count('AFFECTED_ASSET', 'changed', await session.count('new_evidence'));

  await session.run(`
    DELETE FROM finding
    WHERE id = ANY (ARRAY(
      SELECT orphan.id
      FROM orphan_finding orphan JOIN orphan_issue ON orphan_issue.id = orphan.issue_id
      WHERE reason_to_keep IS NULL AND NOT is_deleted
        AND NOT EXISTS (SELECT FROM occurrence WHERE finding_id = orphan.id OFFSET 0)
    ))`);
  await session.define(
    'doomed_issue',
    `SELECT id FROM orphan_issue
     WHERE reason_to_keep IS NULL AND NOT is_deleted
       AND NOT EXISTS (SELECT FROM finding WHERE issue_id = orphan_issue.id OFFSET 0)
       AND NOT EXISTS (SELECT FROM occurrence WHERE issue_id = orphan_issue.id OFFSET 0)`,
  );
  await tally.list('ISSUE', 'removed', 'SELECT id, NULL::text FROM doomed_issue');
  await tally.list(
    'ISSUE',
    'kept',
    `SELECT id, coalesce(reason_to_keep, 'linked') FROM orphan_issue
     WHERE NOT is_deleted AND id NOT IN (TABLE doomed_issue)`,
  );
  await refreshDrafts(
    session,
    `SELECT DISTINCT (SELECT issue_id FROM finding WHERE id = finding_id)
     FROM undone_finding_report`,
  );
  await tally.list('ISSUE', 'changed', 'TABLE changed_issue');
}
