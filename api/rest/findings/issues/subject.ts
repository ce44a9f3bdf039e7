import { getIssue } from '../../../modules/findings/issues/service.ts';
import { subjectAt } from '../../subject.ts';

export const ISSUE = subjectAt('graph/issues', 'issueId', 'an issue', getIssue);
