import { createHash } from 'node:crypto';
import { form, toGlobalId } from '../../../../support/client.ts';
import { solidPng } from '../../../../support/png.ts';
import { mutation, node, query, route, type SeedContext } from '../row.ts';

const field = 'generalDescription';

export async function seed({ owner, project }: SeedContext) {
  const issue = await owner.createIssue(project, { customFields: { [field]: 'The quick fox' } });
  const comments = `${project.path}/graph/issues/${issue.uuid}/comments`;
  const comment = await owner.json('POST', comments, { field, text: 'Why?' });
  const suggestion = await owner.json('POST', comments, {
    field,
    quote: 'quick',
    replacement: 'slow',
  });
  const png = solidPng(4, 4, 200);
  const image = await owner.json(
    'POST',
    `${project.path}/graph/file_node`,
    form({ nodeId: issue.uuid }, png, 'a.png'),
  );
  const sha256 = createHash('sha256').update(png).digest('hex');
  const sections = `${project.path}/report/sections`;
  const section = await owner.json('POST', sections, { kind: 'SCOPE', markdown: 'The quick fox' });
  const onSection = (body: object) =>
    owner.json('POST', `${sections}/${section.uuid}/comments`, { field: 'text', ...body });
  const sectionComment = await onSection({ text: 'Why?' });
  const sectionSuggestion = await onSection({ quote: 'quick', replacement: 'slow' });
  return {
    section,
    sectionComment,
    sectionSuggestion,
    issue,
    comment,
    suggestion,
    image: { uuid: image.uuid, sha256 },
    reviewer: owner.user,
  };
}

const SECTIONS = '/api/project/{projectId}/report/sections';
const SECTION = `${SECTIONS}/{sectionId}`;
const areas = [{ x: 0, y: 0, width: 1, height: 1 }];
const idOf = ({ id }) => toGlobalId('Comment', id);
const ofSection = ({ section }) => ({ sectionId: section.uuid });
const foreignSection = { foreign: ['section'] };
const consumes = { consumes: true };

/** `names` are those of the node, a comment on it and a suggestion among the things. */
function reviewRows(path: string, field: string, [subject, comment, suggestion]: string[]) {
  const at = (things) => ({ [`${subject}Id`]: things[subject].uuid });
  const atThread = (name: string) => (things) => ({ ...at(things), commentId: things[name].id });
  const thread = `${path}/comments/{commentId}`;
  const foreign = (...more: string[]) => ({ foreign: [subject, ...more] });
  return [
    route(`GET ${path}/comments`, 'READONLY', at, foreign()),
    route(
      `POST ${path}/comments`,
      'READONLY',
      (things) => ({ ...at(things), body: { field, quote: 'fox', text: 'Hm' } }),
      foreign(),
    ),
    route(
      `POST ${thread}/replies`,
      'READONLY',
      (things) => ({ ...atThread(comment)(things), body: { text: 'Because' } }),
      foreign(comment),
    ),
    ...['resolve', 'reopen'].map((verb) =>
      route(`POST ${thread}/${verb}`, 'READONLY', atThread(comment), foreign(comment)),
    ),
    ...['accept', 'reject'].map((verb) =>
      route(`POST ${thread}/${verb}`, 'EDIT', atThread(suggestion), {
        ...foreign(suggestion),
        ...consumes,
      }),
    ),
    route(
      `POST ${path}/review/request`,
      'EDIT',
      (things) => ({ ...at(things), body: { reviewerUuid: things.reviewer.uuid } }),
      { ...foreign(), ...consumes },
    ),
    route(`POST ${path}/review/request-changes`, 'EDIT', at, { ...foreign(), ...consumes }),
  ];
}

export const rows = [
  ...reviewRows('/api/project/{projectId}/graph/issues/{issueId}', field, [
    'issue',
    'comment',
    'suggestion',
  ]),
  ...reviewRows(SECTION, 'text', ['section', 'sectionComment', 'sectionSuggestion']),
  route(`GET ${SECTION}/review`, 'READONLY', ofSection, foreignSection),
  route(`POST ${SECTION}/review`, 'EDIT', ofSection, { ...foreignSection, ...consumes }),
  route(`DELETE ${SECTION}/review`, 'EDIT', ofSection, foreignSection),
  route(`GET ${SECTIONS}`, 'READONLY'),
  route(`POST ${SECTIONS}`, 'EDIT', () => ({ body: { kind: 'CUSTOM', title: 'Thanks' } })),
  route(`GET ${SECTION}`, 'READONLY', ofSection, foreignSection),
  route(
    `PATCH ${SECTION}`,
    'EDIT',
    (things) => ({ ...ofSection(things), body: { markdown: 'The quick fox runs' } }),
    foreignSection,
  ),
  route(`DELETE ${SECTION}`, 'EDIT', ofSection, foreignSection),
  route('GET /api/reviews', 'user'),
  route(
    'POST /api/files/{fileId}/redactions',
    'EDIT',
    ({ image }) => ({ fileId: image.uuid, body: { areas, sha256: image.sha256 } }),
    consumes,
  ),
  node('Comment', 'READONLY', ({ comment }) => comment.id),
  query('reviewQueue', 'user', () => 'reviewQueue { totalCount }'),
  mutation('addComment', 'READONLY', ({ issue }) => ({
    nodeId: issue.id,
    field,
    quote: 'fox',
    occurrence: 1,
    text: 'Hm',
  })),
  mutation('suggestText', 'READONLY', ({ issue }) => ({
    nodeId: issue.id,
    field,
    base: 'The quick fox',
    markdown: 'A fox',
  })),
  mutation('replyToComment', 'READONLY', ({ comment }) => ({
    commentId: idOf(comment),
    text: 'Because',
  })),
  mutation('resolveComments', 'READONLY', ({ comment }) => ({ commentIds: [idOf(comment)] })),
  mutation('reopenComments', 'READONLY', ({ comment }) => ({ commentIds: [idOf(comment)] })),
  mutation(
    'acceptSuggestions',
    'EDIT',
    ({ suggestion }) => ({ commentIds: [idOf(suggestion)] }),
    consumes,
  ),
  mutation(
    'rejectSuggestions',
    'EDIT',
    ({ suggestion }) => ({ commentIds: [idOf(suggestion)] }),
    consumes,
  ),
  mutation('updateComment', 'OWNER', ({ comment }) => ({ commentId: idOf(comment), text: 'How?' })),
  mutation('deleteComment', 'OWNER', ({ comment }) => ({ commentId: idOf(comment) })),
  mutation(
    'requestReview',
    'EDIT',
    ({ issue, reviewer }) => ({ nodeId: issue.id, reviewerId: reviewer.id }),
    consumes,
  ),
  mutation(
    'submitReview',
    'EDIT',
    ({ issue }) => ({ nodeId: issue.id, verdict: 'APPROVED' }),
    consumes,
  ),
  mutation('setReviewRules', 'OWNER', ({ project }) => ({
    projectId: project.id,
    isRequired: true,
  })),
  mutation(
    'redactImage',
    'EDIT',
    ({ image }) => ({ fileUuid: image.uuid, sha256: image.sha256, areas }),
    consumes,
  ),
];
