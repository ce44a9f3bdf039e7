import { MAX_SEARCH_LENGTH } from '../../../../domain/search-terms.ts';
import { builder } from '../../../../graphql/builder.ts';
import { connectionType, pageArgs, resolveConnection } from '../../../../graphql/connection.ts';
import { RiskLevelType } from '../../../../graphql/risk-level.ts';
import { ProjectType } from '../../../project/projects/graphql/types.ts';
import { projectOf } from '../../../project/projects/service.ts';
import { IssueType } from '../../issues/graphql/types.ts';
import { issueById } from '../../issues/service.ts';
import { pathOf, searchTexts, TEXT_KINDS, type TextHit, type TextKind } from '../service.ts';

const TextHitKindType = builder.enumType('TextHitKind', {
  description: 'What holds a text that was found. Later versions may add values.',
  values: Object.fromEntries(
    Object.entries(TEXT_KINDS).map(([kind, description]) => [kind, { description }]),
  ) as Record<TextKind, { description: string }>,
});

const TextHitType = builder.objectRef<TextHit>('TextHit').implement({
  description: 'One result of `searchTexts`.',
  fields: (t) => ({
    kind: t.expose('kind', { type: TextHitKindType, description: 'What it is.' }),
    title: t.exposeString('title', {
      description: 'Its name. For a note, a message or a comment, the name of what it is on.',
    }),
    excerpt: t.exposeString('excerpt', {
      description: 'Plain text around the match. For a match in a name, the start of the text.',
    }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it was made.' }),
    project: t.field({
      type: ProjectType,
      description: 'The project that it is in.',
      resolve: (hit, _, ctx) => projectOf(ctx, hit),
    }),
    path: t.string({
      description: 'The page that shows it.',
      resolve: (hit, _, ctx) => pathOf(ctx, hit),
    }),
    issue: t.field({
      type: IssueType,
      nullable: true,
      description: 'The issue that it is, or is on.',
      resolve: ({ ownerKind, ownerId }, _, ctx) =>
        issueById(ctx, ownerKind === 'ISSUE' ? ownerId : null),
    }),
  }),
});

const TextHitConnectionType = connectionType('TextHit', TextHitType);

const TextHitFilterType = builder.inputType('TextHitFilter', {
  description: 'Narrows a search of texts. All parts must hold.',
  fields: (t) => ({
    kinds: t.field({ type: [TextHitKindType], description: 'Only these kinds.' }),
    risks: t.field({ type: [RiskLevelType], description: 'Only issues at these levels.' }),
    projectUuid: t.field({ type: 'UUID', description: 'Only in this project.' }),
    clientUuid: t.field({ type: 'UUID', description: "Only in this client's projects." }),
    isArchived: t.boolean({ description: 'Only in archived, or only in active projects.' }),
    since: t.field({ type: 'DateTime', description: 'Only what was made at or after this.' }),
  }),
});

builder.queryField('searchTexts', (t) =>
  t.field({
    type: TextHitConnectionType,
    description:
      'Every match in the texts of all projects that you can see, archived ones included. Matches in a name come first, and then the newest.',
    args: {
      ...pageArgs(t),
      text: t.arg.string({
        required: true,
        description: `Words that must all occur in one text, and phrases in quotation marks. At most ${MAX_SEARCH_LENGTH} characters, and one word needs three.`,
      }),
      filter: t.arg({ type: TextHitFilterType, description: 'Which ones.' }),
    },
    resolve: (_, { text, filter, ...args }, ctx) =>
      resolveConnection(args, (page) => searchTexts(ctx, { ...filter, text }, page)),
  }),
);
