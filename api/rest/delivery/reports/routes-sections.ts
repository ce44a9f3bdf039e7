import { z } from 'zod';
import type { Context } from '../../../access/context.ts';
import { identityOf } from '../../../access/identity.ts';
import { type ReportSection, ReportSectionKind } from '../../../generated/prisma/client.ts';
import {
  createSection,
  deleteSection,
  getSection,
  SECTION_TEXT_FIELD,
  sectionsOf,
  updateSection,
} from '../../../modules/delivery/reports/service.ts';
import { getProject } from '../../../modules/project/projects/service.ts';
import { textOf } from '../../../modules/project/texts/service.ts';
import { threadRoutesOf } from '../../project/comments/threads.ts';
import { defineRoute } from '../../route.ts';
import { SECTION } from './subject.ts';

const SECTIONS = '/project/{projectId}/report/sections';

const kind = z.enum(ReportSectionKind);
const title = z.string().nullish().describe('Only a CUSTOM section has a title of your own');

const sectionShape = z
  .object({
    id: z.int(),
    uuid: z.uuid(),
    kind,
    title: z.string(),
    markdown: z.string(),
    version: z.int().describe('Of its text'),
  })
  .meta({ id: 'ReportSection' });

async function present(
  ctx: Context,
  section: ReportSection,
): Promise<z.infer<typeof sectionShape>> {
  const [{ uuid }, { markdown, version }] = await Promise.all([
    identityOf(ctx, section),
    textOf(ctx, section.id, SECTION_TEXT_FIELD),
  ]);
  return {
    id: Number(section.id),
    uuid,
    kind: section.kind,
    title: section.title,
    markdown,
    version,
  };
}

export const routes = [
  defineRoute({
    method: 'GET',
    path: SECTIONS,
    summary: 'The narrative sections of the report, in order',
    response: z.array(sectionShape),
    async handle(ctx, { params }) {
      const sections = await sectionsOf(ctx, (await getProject(ctx, params.projectId)).id);
      return Promise.all(sections.map((section) => present(ctx, section)));
    },
  }),
  defineRoute({
    method: 'POST',
    path: SECTIONS,
    summary: 'Add a section. A report has one of each kind, except CUSTOM.',
    body: z.object({ kind, title, markdown: z.string().nullish() }),
    response: sectionShape,
    handle: async (ctx, { params, body }) =>
      present(ctx, await createSection(ctx, params.projectId, body)),
  }),
  defineRoute({
    method: 'GET',
    path: `${SECTIONS}/{sectionId}`,
    summary: 'One section',
    response: sectionShape,
    handle: async (ctx, { params: { projectId, sectionId: key } }) =>
      present(ctx, await getSection(ctx, { projectId, key })),
  }),
  defineRoute({
    method: 'PATCH',
    path: `${SECTIONS}/{sectionId}`,
    summary: 'Change what is sent of a section',
    body: z.object({
      title,
      markdown: z.string().nullish(),
      baseVersion: z.int().nullish().describe('The version that you edited. A newer one is a 409.'),
      number: z.int().nullish().describe('Its place among the CUSTOM sections, from 1'),
    }),
    response: sectionShape,
    handle: async (ctx, { params: { projectId, sectionId: key }, body }) =>
      present(ctx, await updateSection(ctx, { projectId, key }, body)),
  }),
  defineRoute({
    method: 'DELETE',
    path: `${SECTIONS}/{sectionId}`,
    summary: 'Delete a section with its text and images',
    response: 'empty',
    async handle(ctx, { params: { projectId, sectionId: key } }) {
      await deleteSection(ctx, { projectId, key });
    },
  }),
  ...threadRoutesOf(SECTION),
];
