export {
  addAffectedAssets,
  affectedAssetCountOf,
  affectedAssetsOf,
  findAffectedAsset,
  findingById,
  getAffectedAsset,
  listAffectedAssets,
  removeAffectedAssets,
  updateAffectedAsset,
} from './affected-assets.ts';
export type { AffectedAsset } from './asset-changes.ts';
export { replaceEvidence } from './asset-changes.ts';
export { authorsIn } from './authors.ts';
export { lockIssue, lockIssues, withPaths } from './batches.ts';
export { copyIssues, type Disguise } from './copy.ts';
export { createIssue, createIssues, insertIssue, type NewIssueInput } from './create.ts';
export { describeValue, fieldValuesOf } from './custom-values.ts';
export { deleteIssue, deleteIssues, restoreIssues } from './delete.ts';
export { exportIssues } from './export.ts';
export type { IssueInput } from './fields.ts';
export { MAX_ISSUES_AT_ONCE, MAX_NAME_LENGTH } from './fields.ts';
export type { IssueFollower, Regrouping } from './followers.ts';
export { setLinks } from './links.ts';
export { type IssueQuery, listFilterFields, listIssues, listIssueSources } from './list.ts';
export { mergeIssues } from './merge/merge.ts';
export { assignablePeopleOf, canBeAssigned } from './people.ts';
export {
  authorizeIssue,
  getIssue,
  getIssueEvenIfDeleted,
  ISSUE,
  issueById,
  riskOf,
} from './read.ts';
export { applyFieldRecord, fieldRecordOf, insertFieldRecord } from './records.ts';
export { DUE_AT, type Sla, slaOf, slasIn, slaStateSql } from './sla.ts';
export { type StatusChange, statusHistoryOf } from './status-history.ts';
export {
  createStatus,
  deleteStatus,
  ensureStatus,
  listStatuses,
  type Status,
  statusesOf,
  updateStatus,
} from './statuses/statuses.ts';
export { insertStoredIssue, writeStoredValues } from './stored-values.ts';
export { keepIssues, splitIssue } from './triage.ts';
export { patchIssue, patchIssues, updateIssue, updateIssues } from './update.ts';
export {
  citedIssuesSql,
  fixReferences,
  looksLikeReference,
  referenceOf,
  referencesIn,
  REPORT_ORDER,
  takeOverReferences,
} from './references.ts';
export { type Cell, spreadsheetOf } from './spreadsheet.ts';
export { markUpdated } from './affected-assets.ts';
export { insertAssets } from './asset-changes.ts';
export { settlePlaces } from './places.ts';
export { copyStatuses } from './statuses/copy.ts';
