import type {
  ReportSource,
  SourceChecklist,
  SourceClient,
  SourceHost,
  SourceSection,
} from '../../../../engines/office/data/source.ts';
import type { ProjectScope } from '../../../access/authorize.ts';
import { type Context, requireCaller } from '../../../access/context.ts';
import { LIVE_USER } from '../../../access/live.ts';
import { memberRolesThatMay } from '../../../access/roles.ts';
import type { FieldValues } from '../../../domain/fields/definition.ts';
import {
  fillPlaceholders,
  fillPlainPlaceholders,
  type PlaceholderValues,
} from '../../../domain/placeholders.ts';
import { type Blob, type CheckState, Prisma } from '../../../generated/prisma/client.ts';
import type { Transaction } from '../../../platform/database.ts';
import { loadFollowUp } from '../../findings/predecessors/service.ts';
import { loadRetests } from '../../findings/retests/service.ts';
import {
  hostnameSubject,
  ipSubject,
  loadScopeRules,
  scopeStatusSql,
} from '../../inventory/scope/service.ts';
import { shownSiteSql } from '../../inventory/sites/service.ts';
import {
  type ClientDetails,
  clientIn,
  placeholderValuesIn,
} from '../../project/clients/service.ts';
import { attachmentsOf, schemasOf } from '../../project/projects/service.ts';
import { settleTyping } from '../../project/texts/service.ts';
import { appendixEntriesIn } from '../testing-log/service.ts';
import type { Branding } from './branding.ts';
import { reportFindings, type Selection } from './findings.ts';
import { SECTION_TEXT_FIELD } from './sections.ts';
import { reportSettingsOf } from './settings.ts';
import { toSourceFields } from './source-fields.ts';
import { loadIssues } from './source-issues.ts';

const CHECK_STATES: Record<CheckState, string> = {
  NOT_DONE: 'Not done',
  DONE: 'Done',
  INAPPLICABLE: 'Not applicable',
};

interface Checkmark {
  id: bigint;
  parentId: bigint | null;
  name: string;
  state: CheckState;
}

export interface LoadedSource {
  source: ReportSource;
  /** The project's images by the uuid of their file. No other project's can reach a report. */
  images: Map<string, Blob>;
  omittedDrafts: number;
  clientLogo?: Blob | null;
}

/** Reads all that a report may show, as of one instant. Credentials are never among it. */
export async function loadSource(
  ctx: Context,
  scope: ProjectScope,
  selection: Selection & { withoutHosts?: boolean; language?: string },
  branding: Branding,
): Promise<LoadedSource> {
  const { projectId } = scope;
  await settleTyping(ctx, projectId);
  const { fields } = await schemasOf(ctx, projectId);
  const attachments = await attachmentsOf(ctx, projectId);
  const { classification, recipients, showsUndoneChecks, chapters } = await reportSettingsOf(
    ctx,
    projectId,
  );
  const showsLog = chapters.some(({ chapter, isShown }) => chapter === 'TESTING_LOG' && isShown);
  const read = async (tx: Transaction): Promise<LoadedSource> => {
    const project = await tx.project.findUniqueOrThrow({ where: { id: projectId } });
    const team = await tx.projectMember.findMany({
      where: { projectId, role: { in: memberRolesThatMay('edit') }, user: LIVE_USER },
      select: { user: { select: { name: true, email: true } } },
      orderBy: { createdAt: 'asc' },
    });
    const findings = await reportFindings(tx, scope, selection);
    const chosen = findings.filter(({ omission }) => !omission).map(({ issueId }) => issueId);
    const client = await clientIn(tx, projectId);
    const values = await placeholderValuesIn(tx, projectId, selection.language);
    const source: ReportSource = {
      client: client && toSourceClient(client),
      control: { classification, recipients, showsUndoneChecks },
      project: {
        name: project.name,
        description: project.description && fillPlaceholders(project.description, values),
        startDate: project.startDate.toISOString().slice(0, 10),
        endDate: project.endDate.toISOString().slice(0, 10),
        team: team.map(({ user }) => user),
        fields: toSourceFields(fields, project.data as FieldValues),
      },
      author: requireCaller(ctx).name,
      builtAt: new Date(),
      company: branding.company ?? '',
      hasLogo: branding.logo !== null,
      sections: await loadSections(tx, projectId, values),
      issues: await loadIssues(tx, projectId, chosen, selection.language),
      retests: await loadRetests(tx, projectId, chosen),
      followUp: await loadFollowUp(tx, projectId, chosen),
      scope: await tx.scopeRule.findMany({
        where: { projectId },
        orderBy: [{ isExcluded: 'asc' }, { id: 'asc' }],
      }),
      windows: await tx.testingWindow.findMany({
        where: { projectId },
        orderBy: { startsAt: 'asc' },
      }),
      hosts: selection.withoutHosts ? [] : await loadHosts(tx, projectId),
      checklists: await loadChecklists(tx, projectId),
      testingLog:
        showsLog && !selection.issues ? await appendixEntriesIn(ctx, tx, scope) : undefined,
    };
    const omittedDrafts = findings.filter(({ omission }) => omission === 'DRAFT').length;
    const images = await loadImages(tx, projectId);
    for (const { id, blob } of attachments)
      if (blob.mediaType.startsWith('image/')) images.set(id, blob);
    const clientLogo = client?.logoBlobId
      ? await tx.blob.findUnique({ where: { id: client.logoBlobId } })
      : null;
    return { source, images, omittedDrafts, clientLogo };
  };
  return ctx.db.$transaction(read, { isolationLevel: 'RepeatableRead' });
}

function toSourceClient({
  name,
  shortName,
  address,
  logoBlobId,
  contacts,
}: ClientDetails): SourceClient {
  return {
    ...{ name, shortName, address },
    hasLogo: logoBlobId !== null,
    contacts: contacts.map(({ name, jobTitle, email, phone }) => ({
      name,
      jobTitle,
      email,
      phone,
    })),
  };
}

async function loadSections(
  tx: Transaction,
  projectId: string,
  values: PlaceholderValues,
): Promise<SourceSection[]> {
  const sections = await tx.$queryRaw<SourceSection[]>`
    SELECT section.kind::text, section.title, text.markdown
    FROM report_section section
    JOIN text ON text.node_id = section.id AND text.field = ${SECTION_TEXT_FIELD}
    WHERE section.project_id = ${projectId}::uuid
    ORDER BY section.position`;
  return sections.map((section) => ({
    ...section,
    title: fillPlainPlaceholders(section.title, values),
    markdown: fillPlaceholders(section.markdown, values),
  }));
}

/** Those in scope. The rest were not tested, and may well be someone else's. */
async function loadHosts(tx: Transaction, projectId: string): Promise<SourceHost[]> {
  const rules = await loadScopeRules(tx, projectId);
  return tx.$queryRaw`
    WITH hosts AS (
      SELECT ip.id, ip.address, ${shownSiteSql('ip')} AS site, ip.os,
             ARRAY(
               SELECT hostname.name
               FROM hostname_address link
               JOIN hostname ON hostname.id = link.hostname_id
               WHERE link.ip_id = ip.id
               ORDER BY hostname.name
             ) AS hostnames
      FROM ip
      WHERE ip.project_id = ${projectId}::uuid
        AND ${scopeStatusSql(rules, ipSubject(Prisma.sql`ip`))} = 'in'
      UNION ALL
      SELECT id, NULL, NULL, NULL, ARRAY[name]
      FROM hostname
      WHERE project_id = ${projectId}::uuid AND is_host
        AND ${scopeStatusSql(rules, hostnameSubject(Prisma.sql`hostname`))} = 'in'
    )
    SELECT host(hosts.address) AS address, site, hostnames, os,
           (
             SELECT coalesce(json_agg(json_build_object(
               'port', number, 'protocol', protocol, 'name', service_name,
               'product', product, 'version', version
             ) ORDER BY number, protocol), '[]')
             FROM port
             WHERE owner_id = hosts.id AND state = 'open'
           ) AS services,
           EXISTS (SELECT FROM port WHERE owner_id = hosts.id) OR EXISTS (
             SELECT FROM coverage JOIN probed_range USING (scan_id) WHERE host_id = hosts.id
           ) AS "isPortScanned"
    FROM hosts
    ORDER BY site, hosts.address NULLS LAST, hostnames`;
}

/** The checks of each checklist are the items that have none below them. */
async function loadChecklists(tx: Transaction, projectId: string): Promise<SourceChecklist[]> {
  const rows = await tx.$queryRaw<Checkmark[]>`
    SELECT checkmark.id, node.parent_id AS "parentId", checkmark.name, checkmark.state::text
    FROM checkmark
    JOIN node ON node.id = checkmark.id
    WHERE checkmark.project_id = ${projectId}::uuid
    ORDER BY checkmark.position, checkmark.id`;
  const childrenOf = Map.groupBy(rows, ({ parentId }) => parentId);
  const checks = ({ id, name, state }: Checkmark, path: string[]): SourceChecklist['items'] =>
    childrenOf.get(id)?.flatMap((child) => checks(child, [...path, name])) ?? [
      {
        name: [...path.slice(1), name].join(' › '),
        status: CHECK_STATES[state],
        isDone: state !== 'NOT_DONE',
      },
    ];
  return (childrenOf.get(null) ?? []).map((top) => ({ name: top.name, items: checks(top, []) }));
}

async function loadImages(tx: Transaction, projectId: string): Promise<Map<string, Blob>> {
  const files = await tx.file.findMany({
    where: { projectId, blob: { mediaType: { startsWith: 'image/' } } },
    select: { blob: true, node: { select: { uuid: true } } },
  });
  return new Map(files.map(({ node, blob }) => [node.uuid, blob]));
}
