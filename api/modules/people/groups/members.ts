import { type Context, requireUser } from '../../../access/context.ts';
import { LIVE_USER } from '../../../access/live.ts';
import { ROLE_LABELS } from '../../../domain/projects.ts';
import type { ProjectRole } from '../../../domain/projects.ts';
import { appendToProjects, type EventsOfProject, roleEvent } from '../../../events/members.ts';
import { ACCESS_TOPIC } from '../../../events/topics.ts';
import type { Group, MemberRole, User } from '../../../generated/prisma/client.ts';
import type { Transaction } from '../../../platform/database.ts';
import { found, invalid, NotFoundError } from '../../../platform/errors.ts';
import { loadMany } from '../../../platform/loaders.ts';
import { signal } from '../../../platform/signals.ts';
import { isUuid } from '../../../platform/validation.ts';
import { recordAudit } from '../../instance/audit/service.ts';
import { classifyAccount } from '../users/service.ts';
import { authorizeGroup, canInGroup } from './rights.ts';
import { changeGroups, eventsBelow, lockGroups } from './tree.ts';

export interface Member<Held = MemberRole> {
  user: User;
  role: Held;
}

/** A role to give in a group or a project. Null takes the member out. */
export interface RoleChange {
  userId: string;
  role: ProjectRole | null;
  /** Refuse to add someone who is not a member yet. */
  mustExist?: boolean;
}

export const groupMembersOf = loadMany(
  (ctx: Context, groupIds: string[]) =>
    ctx.db.groupMember.findMany({
      where: { groupId: { in: groupIds }, user: LIVE_USER },
      include: { user: true },
      orderBy: [{ createdAt: 'asc' }, { userId: 'asc' }],
    }),
  (member) => member.groupId,
);

/** Empty for someone who sees the group only on the way to a project. */
export async function visibleMembersOf(ctx: Context, group: Group): Promise<Member[]> {
  return (await canInGroup(ctx, 'seeMembers', group)) ? groupMembersOf(ctx, group.id) : [];
}

export async function listGroupMembers(ctx: Context, groupId: string): Promise<Member[]> {
  return groupMembersOf(ctx, (await authorizeGroup(ctx, 'seeMembers', groupId)).id);
}

/** The user that a change is about, and the role that they have among `members` so far. */
export async function subjectOf<Held>(
  tx: Transaction,
  members: Member<Held>[],
  { userId, role, mustExist }: RoleChange,
): Promise<Member<Held | null>> {
  const member = members.find(({ user }) => user.id === userId.toLowerCase());
  if (member) return member;
  if (mustExist || role === null) throw new NotFoundError('Member');
  const active = { id: userId, ...LIVE_USER, confirmedAt: { not: null } };
  return {
    user: found(isUuid(userId) ? await tx.user.findFirst({ where: active }) : null, 'User'),
    role: null,
  };
}

async function hasOwner(tx: Transaction, group: Group): Promise<boolean> {
  if (group.parentId === null) return true;
  const owners = await tx.groupMember.count({
    where: {
      role: 'OWNER',
      user: LIVE_USER,
      group: { descendants: { some: { groupId: group.id } } },
    },
  });
  return owners > 0;
}

/** Returns the events by which the pages of the projects below the group learn of it. */
async function writeRole(
  ctx: Context,
  tx: Transaction,
  group: Group,
  user: User,
  role: MemberRole | null,
): Promise<EventsOfProject[]> {
  const key = { groupId: group.id, userId: user.id };
  const where = { groupId_userId: key };
  const before = await tx.groupMember.findUnique({ where });
  if (role) await tx.groupMember.upsert({ where, create: { ...key, role }, update: { role } });
  else await tx.groupMember.delete({ where });
  await recordAudit(tx, ctx, {
    action: role ? 'GROUP_MEMBER_SET' : 'GROUP_MEMBER_REMOVED',
    label: user.name,
    details: { group: group.name, role: role ? ROLE_LABELS[role] : undefined },
  });
  const event = roleEvent(user, before?.role ?? null, role);
  const details = { ...event.details, parentLabel: group.name };
  return eventsBelow(tx, group, () => ({ ...event, parentUuid: group.id, details }));
}

/** Applies all of the changes, or none. */
export async function changeGroupMembers(
  ctx: Context,
  id: string,
  changes: RoleChange[],
): Promise<Group> {
  const group = await authorizeGroup(ctx, 'manage', id);
  await changeGroups(ctx, async (tx) => {
    let hasLostOwner = false;
    const events: EventsOfProject[] = [];
    for (const change of changes) {
      const members = await tx.groupMember.findMany({
        where: { groupId: group.id },
        include: { user: true },
      });
      const { user, role: before } = await subjectOf(tx, members, change);
      if (change.role === before) continue;
      if (change.role === 'CLIENT')
        throw invalid('role', 'A contact belongs to a project or a client, not to a group');
      events.push(...(await writeRole(ctx, tx, group, user, change.role)));
      await classifyAccount(ctx, tx, user.id);
      hasLostOwner ||= before === 'OWNER';
    }
    if (hasLostOwner && !(await hasOwner(tx, group)))
      throw invalid('role', 'A group always keeps an owner');
    await signal(tx, ACCESS_TOPIC);
    await appendToProjects(tx, requireUser(ctx).id, events);
  });
  return group;
}

/** For someone who is being deleted. The heir becomes the owner of each group that would have none. */
export async function leaveGroups(
  ctx: Context,
  tx: Transaction,
  user: User,
  heir: User,
): Promise<EventsOfProject[]> {
  await lockGroups(tx);
  // From the top down, since the owner of a group also owns those within it.
  const groups = await tx.group.findMany({
    where: { members: { some: { userId: user.id } } },
    orderBy: { lineage: { _count: 'asc' } },
  });
  const events: EventsOfProject[] = [];
  for (const group of groups) events.push(...(await writeRole(ctx, tx, group, user, null)));
  for (const group of groups) {
    if (!(await hasOwner(tx, group)))
      events.push(...(await writeRole(ctx, tx, group, heir, 'OWNER')));
  }
  return events;
}
