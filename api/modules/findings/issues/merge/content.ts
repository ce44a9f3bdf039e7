import { type FieldValues, valueOf } from '../../../../domain/fields/definition.ts';
import { isEmptyValue, isSameValue } from '../../../../domain/fields/values.ts';
import { pickPlain, plainValuesOf, ratingOf } from '../../../../domain/issue-values.ts';
import type { Change } from '../../../../events/record.ts';
import { found } from '../../../../platform/errors.ts';
import { recordRevisions, textsIn, writeText } from '../../../project/texts/service.ts';
import { issueFollowers } from '../followers.ts';
import { ISSUE } from '../read.ts';
import { HAND_RATED_KEYS, writeStoredValues } from '../stored-values.ts';
import { customRevision, rulesFor, writeIssue } from '../write.ts';
import type { Content } from './blend.ts';
import { readLinks, writeLinks } from './links.ts';

/** In the order of the ids. */
export async function readContents(change: Change, ids: bigint[]): Promise<Content[]> {
  const { tx } = change;
  const issues = await tx.issue.findMany({
    where: { id: { in: ids } },
    include: { status: true, node: true },
  });
  const issueOf = new Map(issues.map((issue) => [issue.id, issue]));
  const texts = Map.groupBy(await textsIn(tx, ids), ({ nodeId }) => nodeId);
  const written = await tx.revision.groupBy({
    by: ['nodeId', 'field'],
    where: { nodeId: { in: ids }, isText: true },
  });
  const writtenIn = Map.groupBy(written, ({ nodeId }) => nodeId);
  const choices = await tx.reportChoice.findMany({ where: { issueId: { in: ids } } });
  const choiceOf = new Map(choices.map(({ issueId, isIncluded }) => [issueId, isIncluded]));
  const linksOf = await readLinks(change, ids);

  return ids.map((id) => {
    const issue = found(issueOf.get(id), ISSUE.noun);
    const { name, node, status, dismissal } = issue;
    return {
      ...{ uuid: node.uuid, name, ...pickPlain(issue), ...linksOf(id) },
      status: { name: status.name, isClosed: status.isClosed },
      dismissal: dismissal && { reason: dismissal, note: issue.dismissalNote },
      isIncluded: choiceOf.get(id) ?? null,
      rating: ratingOf(issue),
      isRatedByHand:
        issue.riskOverrideReason !== null ||
        HAND_RATED_KEYS.some((key) => key in (issue.fieldVersions as object)),
      customFields: issue.customFields as FieldValues,
      texts: Object.fromEntries((texts.get(id) ?? []).map((text) => [text.field, text.markdown])),
      writtenByHand: (writtenIn.get(id) ?? []).map(({ field }) => field),
    };
  });
}

/** A source's values that lost to the target's stay in its history, where Undo chooses them instead. */
export async function recordPassedOver(
  change: Change,
  id: bigint,
  merged: Content,
  sources: Content[],
): Promise<void> {
  const { fields } = await rulesFor(change);
  const revisions = sources.flatMap(({ customFields }) =>
    Object.entries(customFields)
      .filter(([, value]) => !isEmptyValue(value))
      .filter(([name, value]) => !isSameValue(value, valueOf(merged.customFields, name)))
      .map(([name]) => customRevision(fields, name, customFields, merged.customFields)),
  );
  await recordRevisions(change, id, revisions);
}

/** Changes an issue, even a deleted one, and enters each difference in its history. */
export async function writeContent(
  change: Change,
  id: bigint,
  before: Content,
  after: Content,
): Promise<void> {
  const { tx, scope } = change;
  const { projectId } = scope;
  const { node, ...issue } = await tx.issue.findUniqueOrThrow({
    where: { id },
    include: { node: true },
  });
  for (const [field, markdown] of Object.entries(after.texts)) {
    // The merged issues keep their own authors, who thus go again when the merge is undone.
    const moved = { writerIds: [] };
    await writeText({ ...change, overridesTyping: true }, id, { field, markdown, moved });
  }
  await writeLinks(change, id, before, after);
  for (const follower of await issueFollowers())
    await follower.writeContent?.(change, id, before, after);
  const { name, dismissal, rating, customFields } = after;
  const status = await tx.issueStatus.findFirst({ where: { projectId, name: after.status.name } });
  const columns = { ...rating, ...plainValuesOf(after) };
  const written = await writeStoredValues(change, issue, columns, customFields, {
    isByHand: false,
  });
  await writeIssue(change, node, written.issue, { name, dismissal, status: status?.name });
}
