import { threadRoutesOf } from '../../project/comments/threads.ts';
import { ISSUE } from './subject.ts';

export const routes = threadRoutesOf(ISSUE);
