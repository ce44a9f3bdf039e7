import { builder } from '../../../../graphql/builder.ts';
import { defineMutation } from '../../../../graphql/mutation.ts';
import { uuidOf } from '../../../../graphql/node.ts';
import { UserType } from '../../../people/users/graphql/types.ts';
import { setMemberDates, type StaffMember, staffOf } from '../service.ts';
import { ProjectType } from './types.ts';

const StaffMemberType = builder.objectRef<StaffMember>('StaffMember').implement({
  description: 'Someone who may edit a project, and the days on which they work on it.',
  fields: (t) => ({
    user: t.expose('user', { type: UserType, description: 'The person.' }),
    isDirect: t.exposeBoolean('isDirect', { description: 'False if only a group lets them edit.' }),
    hasOwnDates: t.exposeBoolean('hasOwnDates', {
      description: 'They are booked for days of their own.',
    }),
    startDate: t.field({
      type: 'Date',
      nullable: true,
      description:
        'Their first day. Without a booking it is the project’s, or null for a group’s member.',
      resolve: ({ period }) => period?.startDate,
    }),
    endDate: t.field({
      type: 'Date',
      nullable: true,
      description: 'Their last day, likewise.',
      resolve: ({ period }) => period?.endDate,
    }),
  }),
});

builder.objectField(ProjectType, 'staff', (t) =>
  t.field({
    type: [StaffMemberType],
    description: 'Everyone who may edit it, its own members first.',
    resolve: ({ id }, _, ctx) => staffOf(ctx, id),
  }),
);

defineMutation('setProjectMemberDates', {
  description: 'Books a member for days of their own. Without dates the booking ends.',
  input: (t) => ({
    projectId: t.id({ required: true, description: 'The project.' }),
    userId: t.id({ required: true, description: 'One of its `staff`.' }),
    startDate: t.field({ type: 'Date', description: 'Their first day.' }),
    endDate: t.field({ type: 'Date', description: 'Their last day.' }),
  }),
  payload: { project: { type: ProjectType, description: 'The project.' } },
  resolve: async (ctx, { projectId, userId, ...dates }) => ({
    project: await setMemberDates(ctx, uuidOf(projectId, 'Project'), uuidOf(userId, 'User'), dates),
  }),
});
