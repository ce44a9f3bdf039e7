export {
  addCleanUpItem,
  deleteCleanUpItem,
  getCleanUpItem,
  listCleanUpItems,
  openCleanUpItemsIn,
  updateCleanUpItem,
} from './clean-up.ts';
export { appendixEntriesIn, exportLog } from './export.ts';
export { importLog, MAX_LOG_FILE_BYTES } from './import.ts';
export { marksOf } from './marks.ts';
export { getLogEntry, listLogEntries } from './read.ts';
export { shownTargetsOf, shownTextOf } from './shown-text.ts';
export { addLogEntry, deleteLogEntry, updateLogEntry } from './write.ts';
