import { defineMessages } from '../../../../i18n/defineMessages.ts';

export const t = defineMessages('review', {
  reviews: 'Reviews',

  request: 'Request review',
  requestAgain: 'Ask {{name}} again',
  reviewer: 'Reviewer: {{name}}',
  askInstead: 'Ask someone else',
  ask: 'Who should review it?',
  callOff: 'Call off the review',
  approve: 'Approve',
  approveAgain: 'Approve again',
  requestChanges: 'Request changes',
  takeBack: 'Take back my verdict',
  changedParts: 'Changed: {{parts}}',
  changes_one: '{{count}} change',
  changes_other: '{{count, number}} changes',
  changesTitle: 'Changed since the last look',
  lastLook: '{{name}} last decided on it on {{when}}.',
  notKept: 'Its earlier text was not kept. It now reads:',

  queueEmpty: 'Nothing waits for you',
  queueEmptyHint:
    'Findings and sections appear here when you are asked to review them, or to change them.',
  task_REVIEW: 'To review',
  task_REVISE: 'To revise',
  task_HAND_OVER: 'Your own work: ask someone else to review it',
  section: 'Section',

  progress: '{{approved, number}} of {{count, number}} approved',
  progressSoFar: '{{approved, number}} of the first {{count, number}} approved',
  keysHint:
    'j and k move, a approves, r requests changes, c comments, s suggests, n goes to the next comment.',
  nextPart: 'Next finding or section',
  previousPart: 'Previous finding or section',
  approveAndGoOn: 'Approve, and go on',
  comment: 'Comment',
  suggest: 'Suggest changes',
  nextThread: 'Next open comment',
  notYours: 'This part is not yours to review.',
  emptyReport: 'The report has nothing to read yet',
  emptyReportHint: 'Its sections and findings appear here, in their order.',

  assets: 'Assets',
  moreAssets: 'and {{count, number}} more',
  evidence: 'Evidence',
  evidenceOf: 'Evidence of {{assets}}',
  moreEvidence: 'Open the issue for the evidence of its other assets',
  requests: 'Requests',
  openIssue: 'Open the issue',

  rules: 'Rules',
  rulesTitle: 'Rules of review',
  isRequired: 'Every finding and section needs approval before a release',
  needsSecondPerson: 'The reviewer must not be the author',
  authorHint: 'Authors are whoever created it, and whoever first wrote in it.',
});
