import type { Context } from '../access/context.ts';
import type { NodeRef } from '../access/nodes.ts';

/** A kind of node under which routes that several kinds share are served. */
export interface Subject {
  /** Of one such node. It has `{projectId}`. */
  path: string;
  /** With its article, as in "an issue". */
  noun: string;
  /** Refuses a node of any other kind. */
  find(ctx: Context, params: unknown): Promise<NodeRef & { key: bigint }>;
}

type Get = (ctx: Context, ref: NodeRef) => Promise<{ id: bigint }>;

export function subjectAt(collection: string, param: string, noun: string, get: Get): Subject {
  return {
    path: `/project/{projectId}/${collection}/{${param}}`,
    noun,
    async find(ctx, params) {
      const { projectId, [param]: key = '' } = params as Record<string, string>;
      return { projectId, key: (await get(ctx, { projectId, key })).id };
    },
  };
}
