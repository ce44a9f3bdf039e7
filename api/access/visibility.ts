import { Prisma } from '../generated/prisma/client.ts';
import { type Context, requireCaller } from './context.ts';
import { IS_LIVE_PROJECT, LIVE_PROJECT } from './live.ts';
import { type Action, memberRolesThatMay } from './roles.ts';

const { sql } = Prisma;

/** Groups in which the user holds a role, directly or through an ancestor. */
export function groupsWithRole(
  userId: string,
  role?: Prisma.GroupMemberWhereInput['role'],
): Prisma.GroupWhereInput {
  return { lineage: { some: { ancestor: { members: { some: { userId, role } } } } } };
}

export function visibleProjects(ctx: Context): Prisma.ProjectWhereInput {
  const { id: userId, isAdmin } = requireCaller(ctx);
  const onlyProjectId = ctx.actor?.token?.projectId;
  const role = { in: memberRolesThatMay('read') };
  const isMember = {
    OR: [{ members: { some: { userId, role } } }, { group: groupsWithRole(userId, role) }],
  };
  // Inside AND, so that a caller can spread it beside an `id` of their own.
  return {
    AND: [LIVE_PROJECT, isAdmin ? {} : isMember, onlyProjectId ? { id: onlyProjectId } : {}],
  };
}

/** The same as a test of the row `project`, for a statement that would else be sent thousands of ids. */
export function isVisibleProject(ctx: Context): Prisma.Sql {
  return rolesAllow(ctx, 'read');
}

/** A test of the row `project`, which disregards whether that is archived. */
export function rolesAllow(ctx: Context, action: Action): Prisma.Sql {
  const { id: userId, isAdmin } = requireCaller(ctx);
  const onlyProjectId = ctx.actor?.token?.projectId;
  const may = sql`user_id = ${userId}::uuid AND role::text = ANY(${memberRolesThatMay(action)}::text[])`;
  const isMember = sql`(
    project.id IN (SELECT project_id FROM project_member WHERE ${may})
    OR project.group_id IN (
      SELECT lineage.group_id FROM group_lineage lineage
      JOIN group_member member ON member.group_id = lineage.ancestor_id WHERE ${may}))`;
  return sql`${IS_LIVE_PROJECT} AND ${isAdmin ? sql`true` : isMember}
    AND ${onlyProjectId ? sql`project.id = ${onlyProjectId}::uuid` : sql`true`}`;
}

/** The root, the caller's groups, and every group on the way to something that they can see. */
export function visibleGroups(ctx: Context): Prisma.GroupWhereInput {
  const { id: userId, isAdmin } = requireCaller(ctx);
  if (ctx.actor?.token?.projectId) {
    return { descendants: { some: { group: { projects: { some: visibleProjects(ctx) } } } } };
  }
  if (isAdmin) return {};
  const holdsSomething = {
    OR: [{ members: { some: { userId } } }, { projects: { some: visibleProjects(ctx) } }],
  };
  return {
    OR: [
      { parentId: null },
      groupsWithRole(userId),
      { descendants: { some: { group: holdsSomething } } },
    ],
  };
}
