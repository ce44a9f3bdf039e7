import { can } from '../../../access/authorize.ts';
import type { Context } from '../../../access/context.ts';
import { batched } from '../../../platform/loaders.ts';
import { maskText, NO_SECRETS, type SecretFinder, secretsOf } from '../outside/service.ts';

const hiddenFromCaller = batched(async (ctx: Context, projectIds: string[]) => {
  const finders = new Map<string, SecretFinder>();
  for (const id of projectIds) {
    if (!(await can(ctx, 'revealCredential', id)))
      finders.set(id, await secretsOf(ctx, ctx.db, id));
  }
  return (id) => finders.get(id) ?? NO_SECRETS;
});

/** As everywhere, addresses and host names are not masked. */
export function maskTargets(secrets: SecretFinder, targets: string[]): string[] {
  return targets.map((target) =>
    target.replace(
      /^(resource:|https?:\/\/[^/]*)(.*)/s,
      (_, start: string, rest: string) => start + maskText(secrets, rest, 'captured'),
    ),
  );
}

export async function shownTargetsOf(
  ctx: Context,
  { projectId }: { projectId: string },
  targets: string[],
): Promise<string[]> {
  return maskTargets(await hiddenFromCaller(ctx, projectId), targets);
}

/** Any text that a person or a scan gave, with stored secrets masked for a member who may not reveal them. */
export async function shownTextOf<Text extends string | null>(
  ctx: Context,
  { projectId }: { projectId: string },
  text: Text,
): Promise<Text> {
  return (text && maskText(await hiddenFromCaller(ctx, projectId), text, 'captured')) as Text;
}
