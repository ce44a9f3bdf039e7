export { certificatePathOf, getCertificate, listCertificates } from './certificates.ts';
export {
  eraseNow,
  erasureInput,
  holdInput,
  liftHold,
  placeHold,
  setErasureDate,
} from './decisions.ts';
export { finishErasure } from './finish.ts';
export {
  getClientPolicy,
  getFirmPolicy,
  listClientsWithPolicy,
  policyInput,
  policyOfClient,
  removeClientPolicy,
  setPolicy,
} from './policies.ts';
export {
  getRetention,
  type Hold,
  lastErasureOf,
  listNotices,
  noticesOfProject,
  type Retention,
  type ScheduledErasure,
} from './read.ts';
