export { pendingOfIssue, pendingOfRound, type Proposal, proposalOf } from './proposals.ts';
export {
  findCheck,
  findRetestedIssue,
  getRetestedIssue,
  getRound,
  listChecks,
  listRetestedIssues,
  listRounds,
  retestsOf,
  roundById,
  type RoundRef,
} from './read.ts';
export { loadRetests, ORIGINAL_EVIDENCE, originalEvidenceOf } from './report.ts';
export { confirmProposals, recordResults } from './results.ts';
export {
  addIssues,
  createRound,
  deleteRound,
  insertRound,
  removeIssues,
  updateRound,
} from './rounds.ts';
export { addScan, removeScan, scanTasksOf } from './scans.ts';
export { type Progress, progressOf, tallyOf } from './tally.ts';
