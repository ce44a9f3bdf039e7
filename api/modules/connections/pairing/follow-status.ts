import { STANDING_ISSUE } from '../../../access/live.ts';
import type { EventDetails } from '../../../domain/events.ts';
import type { NewEvent } from '../../../events/record.ts';
import type { SharedIssue } from '../../../generated/prisma/client.ts';
import { ConflictError, DomainError } from '../../../platform/errors.ts';
import type { Platform } from '../../../platform/platform.ts';
import { copiesOf, type SecretFinder } from '../../delivery/outside/service.ts';
import { type Dispatch, enqueue, recordFailure } from './outbox.ts';
import { CLIENT_STATUS, type IssueHeader } from './protocol.ts';
import {
  announcement,
  enqueueCopy,
  type IssueWithNode,
  publishIssue,
  reasonToHold,
  resultOf,
  subjectOf,
  travellingStatusOf,
  UNFINISHED_STATUSES,
} from './send-issue.ts';
import { repeatableCopy } from './take-back.ts';

/** One change of an issue's status. */
export type StatusChoice = Pick<EventDetails, 'status' | 'cause'>;

export async function requestRetest(dispatch: Dispatch, issue: IssueWithNode): Promise<void> {
  const where = { issueId: issue.id, linkId: dispatch.link.id };
  const shared = await dispatch.tx.sharedIssue.findFirst({ where });
  if (!shared || issue.statusName !== CLIENT_STATUS) return;
  const content = { issue: shared.key, status: CLIENT_STATUS };
  await enqueue(dispatch, { ...subjectOf(issue), kind: 'STATUS' }, content);
}

/** The statuses that a person has given it since it was last unfinished. */
function chosenByHand(choices: StatusChoice[]): string[] {
  return choices
    .slice(choices.findLastIndex(({ status = '' }) => UNFINISHED_STATUSES.includes(status)) + 1)
    .flatMap(({ status = [], cause }) => (cause === 'PERSON' ? status : []));
}

/** A result, or `ready` to take back a result that its round no longer gives. */
function statusNews(
  issue: IssueWithNode,
  { sentStatus }: SharedIssue,
  choices: StatusChoice[],
): IssueHeader['status'] {
  const result = resultOf(issue);
  // One that came after these events has an event of its own, and would go twice.
  if (result) return choices.some(({ status }) => status === result) ? result : null;
  const hasResult = sentStatus !== null && sentStatus !== 'ready';
  return hasResult && choices.at(-1)?.cause === 'ROUND' ? 'ready' : null;
}

/**
 * Ready, chosen by a person, sends the issue as it is. Any other status goes with the copy that
 * was sent before, so that edits wait. An issue that is a draft again by now stays here.
 */
export async function followStatus(
  platform: Platform,
  dispatch: Dispatch,
  issueId: bigint,
  { choices, findSecrets }: { choices: StatusChoice[]; findSecrets: SecretFinder },
): Promise<NewEvent | void> {
  const { tx, link } = dispatch;
  const issue = await tx.issue.findFirst({
    where: { id: issueId, ...STANDING_ISSUE },
    include: { node: true },
  });
  if (!issue) return;
  if (link.side === 'CLIENT') return requestRetest(dispatch, issue);
  const shared = await tx.sharedIssue.findFirst({ where: { issueId, linkId: link.id } });
  const isThere = shared !== null && (await copiesOf(tx, 'PEER', issueId)).length > 0;
  if (reasonToHold(issue, isThere)) return;
  const chosen = chosenByHand(choices);
  const isPublished = isThere ? chosen.includes('ready') : chosen.some(travellingStatusOf);
  const status = isThere ? statusNews(issue, shared, choices) : null;
  if (!isPublished && !status) return;
  try {
    // A refusal must leave no copy behind that counts as sent.
    await tx.$executeRaw`SAVEPOINT sending`;
    if (isPublished) {
      const chosenStatus = travellingStatusOf(issue.statusName);
      await publishIssue(platform, dispatch, issue, { findSecrets, chosenStatus });
    } else {
      const copy = shared && (await repeatableCopy(dispatch, shared, findSecrets));
      if (!copy) throw new ConflictError('Its status goes with the next update that you send');
      await enqueueCopy(dispatch, issue, copy, status, findSecrets);
    }
    return announcement('SENT', dispatch, issue);
  } catch (error) {
    if (!(error instanceof DomainError)) throw error;
    await tx.$executeRaw`ROLLBACK TO SAVEPOINT sending`;
    await recordFailure(dispatch, subjectOf(issue), error.message);
  }
}
