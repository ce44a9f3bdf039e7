import type { z } from 'zod';
import type { Context } from '../../../access/context.ts';
import type { NodeKey } from '../../../access/nodes.ts';
import type { NodeKind } from '../../../generated/prisma/enums.ts';

export type NodeBody = Record<string, unknown>;

export interface ProjectNodeRef {
  projectId: string;
  key: NodeKey;
}

/**
 * What the `graph/nodes` routes do with one kind of node. A module exports `nodeKinds`, an array
 * of these, from its `node-kinds.ts`. Each function calls a service, which authorizes.
 */
export interface NodeKindHandler {
  kind: NodeKind;
  /** What `read` gives. */
  shape: z.ZodType;
  /** Also gives the reply to a creation, a patch and a deletion. */
  read(ctx: Context, ref: ProjectNodeRef): Promise<object>;
  creation?: {
    /** A body names no kind. It is of this one if it has a value under any of these keys. */
    keys: string[];
    /** Runs in one transaction with the rest of its batch, so it uses `ctx.db` alone. */
    create(ctx: Context, projectId: string, body: NodeBody): Promise<{ id: bigint }>;
  };
  update?(ctx: Context, ref: ProjectNodeRef, body: NodeBody): Promise<unknown>;
  delete?(ctx: Context, ref: ProjectNodeRef): Promise<unknown>;
  /** For `graph/relationships`, where the kind can be tied to a hostname. */
  hostnames?: {
    link(ctx: Context, ref: ProjectNodeRef, hostname: NodeKey): Promise<unknown>;
    unlink(ctx: Context, ref: ProjectNodeRef, hostname: NodeKey): Promise<unknown>;
  };
}
