export {
  type Attachment,
  attachmentsOf,
  discardUploads,
  getAttachment,
  nameUpload,
  replaceInAttachments,
  uploadAttachment,
} from './attachments.ts';
export { createProject } from './create.ts';
export { deleteProject, eraseProject, markDeleted, tryToDispatchErasure } from './delete.ts';
export { type ProjectFollower } from './followers.ts';
export { listFieldValues, listProjects, type ProjectFilter, type ProjectOrder } from './list.ts';
export {
  changeProjectMembers,
  type InheritedMember,
  inheritedMembersOf,
  listMemberChanges,
  type MemberChange,
  membersOf,
} from './members.ts';
export { moveProjects } from './move.ts';
export {
  getListColumns,
  getViewerSettings,
  setListColumns,
  setViewerSettings,
  viewerSettingsOf,
} from './preferences.ts';
export { getProject, lastActivityOf, projectOf } from './read.ts';
export {
  getSharedSchema,
  listAccessibleFields,
  projectFieldsInput,
  type ProjectSchema,
  schemasOf,
  setOwnFields,
  setSharedFields,
} from './schema.ts';
export { setProjectArchived, updateProject } from './update.ts';
export { scopeTextOf } from './scope-text.ts';
export { membersAndContactsOf } from './members.ts';
export { copyMembers, setMemberDates, type StaffMember, staffIn, staffOf } from './staffing.ts';
