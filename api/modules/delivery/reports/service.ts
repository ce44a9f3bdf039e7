export {
  type Branding,
  brandingIn,
  getBranding,
  logoOf,
  updateBranding,
  uploadLogo,
} from './branding.ts';
export {
  buildReportFile,
  type BuiltFile,
  MEDIA_TYPES,
  optionsOf,
  resultOf,
  startReport,
} from './builds.ts';
export { blobById } from './files.ts';
export {
  chooseFindings,
  hasCustomOrder,
  listReportFindings,
  moveFinding,
  type ReportFinding,
  resetOrder,
} from './findings.ts';
export { REVIEW_TASKS, reviewQueueOf, type WaitingReview } from './review/queue.ts';
export { reviewRulesOf, setReviewRules } from './review/rules.ts';
export {
  canJudge,
  changesSinceLastLook,
  lastLookOf,
  type PartSinceSeen,
  type Review,
  reviewOf,
} from './review/state.ts';
export { getReview, requestReview, submitReview } from './review/steps.ts';
export { stampOf } from './review/stamp.ts';
export { isIssue } from './review/subjects.ts';
export { checkRelease, type ReleaseProblem, revokeWaiver, waiveProblems } from './release/check.ts';
export {
  compareVersions,
  type Difference,
  DIFFERENCE_STATES,
  type PartChange,
} from './release/compare.ts';
export { frozenTemplateOf } from './release/frozen.ts';
export { pageOfList } from './release/list-page.ts';
export { PLACE_KINDS } from './release/parts.ts';
export { PROBLEM_KINDS, type ProblemKind } from './release/problem.ts';
export {
  buildsOfVersion,
  buildVersion,
  finalizeReport,
  findVersion,
  type FrozenWaiver,
  getVersion,
  getVersionFile,
  listVersions,
  waiversOf,
} from './release/versions.ts';
export {
  createSection,
  insertSection,
  deleteSection,
  getSection,
  SECTION_TEXT_FIELD,
  sectionsOf,
  updateSection,
} from './sections.ts';
export {
  deleteTemplate,
  findTemplate,
  formatOfName,
  getTemplate,
  listTemplates,
  presetTemplate,
  type ReportTemplate,
  setProjectTemplate,
  templateBytes,
  templateNameOf,
  uploadTemplate,
} from './templates.ts';
export {
  buildsShowing,
  downloadsOf,
  rebuildReport,
  replaceInVersions,
  withdrawBuildsShowing,
} from './withdrawal.ts';
export { fixReportReferences } from './references.ts';
export {
  getReportSettings,
  reportSettingsOf,
  updateReportSettings,
  writeReportSettings,
} from './settings.ts';
export {
  deleteLanguage,
  getLanguage,
  listLanguages,
  type ReportLabel,
  type ReportLanguage,
  setLabels,
} from './languages.ts';
export { deleteOwnTemplate, uploadOwnTemplate } from './own-templates.ts';
export { problemsOfIssues } from './release/check.ts';
export { frozenSourceOf } from './release/frozen.ts';
export { copyReportSettings, copySections } from './copy.ts';
export { reportFindings } from './findings.ts';
