import pg from 'pg';
import { Api, type Entity } from './api.ts';
import { annotateAssets } from './assets.ts';
import { startChecklist } from './checklists.ts';
import { addClient } from './client.ts';
import { followUp } from './follow-up.ts';
import { spreadOverDays } from './history.ts';
import { type Team, writeIssues } from './issues.ts';
import { FIRST_WEEK, PAYROLL_ADDRESS, SECOND_WEEK } from './network.ts';
import { ADMINISTRATOR, DEMO_PASSWORD, TEAM } from './people.ts';
import { openPortal } from './portal.ts';
import { prepareErasure, showRetention } from './retention.ts';
import { retest } from './retest.ts';
import { nessusScan, nmapScan } from './scans.ts';
import { keepLog } from './testing-log.ts';
import { writeWiki } from './wiki.ts';

const ENGAGEMENT_DAYS = 14;
const CHECKS_PER_ISSUE = 2;

const SECTIONS = {
  SUMMARY: [
    'We tested the office network and the customer shop of {{client.shortName}} for two weeks,',
    'starting from a network',
    'socket and no account.\n\nOn the second day we held the rights of a domain administrator,',
    'by two separate routes. The shop gave any visitor access to its database.\n\nThree changes',
    "matter most:\n\n1. Correct the shop's order search.\n2. Restrict the `VpnUser` certificate",
    'template.\n3. Give the service accounts long, random passwords.',
  ],
  METHOD: [
    'We scanned all TCP ports of the office network, and then tested each service and the shop',
    'by hand, following the checklists in the appendix. Every finding was confirmed on at least',
    'one host. We made no attempt to interrupt a service or to deceive staff.',
  ],
  CONCLUSION: [
    'Most findings come from settings that were never changed from their defaults, and can be',
    'corrected without new products. We recommend a retest once the critical and high findings',
    'are closed.',
  ],
};

function daysAgo(days: number): Date {
  return new Date(Date.now() - days * 86_400_000);
}

function period(from: number, to: number): { startDate: string; endDate: string } {
  const dayOf = (days: number): string => daysAgo(days).toISOString().slice(0, 10);
  return { startDate: dayOf(from), endDate: dayOf(to) };
}

async function addTeam(url: string): Promise<Team> {
  const administrator = await Api.signIn(url, ADMINISTRATOR.login);
  await administrator.mutate('updateUser', {
    userId: administrator.user.id,
    name: ADMINISTRATOR.name,
  });
  async function add({ name, login }: { name: string; login: string }): Promise<Api> {
    await administrator.mutate('createUser', { name, email: login, password: DEMO_PASSWORD });
    return Api.signIn(url, login);
  }
  return {
    lead: await add(TEAM.lead),
    web: await add(TEAM.web),
    network: await add(TEAM.network),
  };
}

async function addProjects(
  url: string,
  { lead, web, network }: Team,
): Promise<{ project: Entity; startedAt: Date; erase: () => Promise<unknown> }> {
  const { group } = await lead.mutate<{ group: Entity }>(
    'createGroup',
    { name: 'Example Freight' },
    'group { id }',
  );
  for (const { user } of [web, network]) {
    await lead.mutate('setGroupMember', { groupId: group.id, userId: user.id, role: 'EDIT' });
  }
  const clientId = await addClient(lead);
  async function add(name: string, description: string, startedDaysAgo: number): Promise<Entity> {
    const dates = period(startedDaysAgo, startedDaysAgo - ENGAGEMENT_DAYS - 2);
    const input = { name, description, ...dates, groupId: group.id, clientId };
    return (await lead.mutate<{ project: Entity }>('createProject', input, 'project { id uuid }'))
      .project;
  }
  const finished = await add('Wireless review', 'The guest and warehouse networks.', 120);
  await followUp(lead, finished, period(3, -4));
  await lead.mutate('setProjectArchived', { projectId: finished.id, isArchived: true });
  const admin = await Api.signIn(url, ADMINISTRATOR.login);
  const erase = await prepareErasure(
    admin,
    lead,
    await add('Pilot test', 'A first look at the shop.', 800),
  );
  await showRetention(admin, lead, {
    clientId,
    expiring: finished,
    held: await add('Payroll portal', 'The portal through which staff fetch their payslips.', 400),
  });
  const planned = await add(
    'Driver app',
    'The Android app and its API. Waiting for test accounts.',
    -10,
  );
  await lead.mutate('setProjectMemberDates', {
    projectId: planned.id,
    userId: web.user.id,
    ...period(-10, -17),
  });
  const startedAt = new Date();
  const project = await add(
    'Internal network and shop',
    'The yearly test of the head office.',
    ENGAGEMENT_DAYS,
  );
  for (const { user } of [web, network]) {
    await lead.mutate('setProjectMember', { projectId: project.id, userId: user.id, role: 'EDIT' });
  }
  const booking = { projectId: project.id, userId: web.user.id, ...period(7, -2) };
  await lead.mutate('setProjectMemberDates', booking);
  return { project, startedAt, erase };
}

async function runEngagement(team: Team, project: Entity): Promise<void> {
  const { lead, web, network } = team;
  const projectId = project.id;
  await lead.mutate('addScopeRules', {
    projectId,
    isExcluded: false,
    targets: ['10.20.0.0/16', '*.corp.example'],
  });
  await lead.mutate('addScopeRules', {
    projectId,
    isExcluded: true,
    targets: [PAYROLL_ADDRESS],
    comment: 'Payroll, run by a third party',
  });
  await network.importScan(project, 'first-week.xml', nmapScan(FIRST_WEEK, daysAgo(14)));
  await network.importScan(project, 'servers.nessus', nessusScan(daysAgo(13)));
  await network.rest('POST', `/project/${project.uuid}/graph/snapshots`, {
    name: 'First week',
    description: 'Before any fixes',
  });
  await annotateAssets(team, project);
  await writeWiki(lead, project);
  const checks = [
    await startChecklist(web, project, 'Web application', 'ip == 10.20.1.8/30'),
    await startChecklist(network, project, 'Internal network', 'ip == 10.20.0.0/24'),
  ];
  await writeIssues(team, project, async () => {
    for (const check of checks.flatMap((steps) => steps.splice(0, CHECKS_PER_ISSUE))) await check();
  });
  await network.importScan(project, 'second-week.xml', nmapScan(SECOND_WEEK, daysAgo(1)));
  await retest(network, project);
  for (const [kind, lines] of Object.entries(SECTIONS)) {
    await lead.mutate('createReportSection', { projectId, kind, markdown: lines.join(' ') });
  }
}

/** Fills a new instance, whose only user is the demo's administrator. */
export async function seedDemo(url: string, databaseUrl: string): Promise<void> {
  const team = await addTeam(url);
  const { project, startedAt, erase } = await addProjects(url, team);
  await runEngagement(team, project);
  await openPortal(url, team.lead, project);
  await keepLog(team, project);

  const users = [...Object.values(TEAM), ADMINISTRATOR].map((user) => ({
    ...user,
    password: DEMO_PASSWORD,
  }));
  const db = new pg.Client(databaseUrl);
  await db.connect();
  try {
    await spreadOverDays(db, startedAt, ENGAGEMENT_DAYS);
    await db.query("INSERT INTO setting (key, value) VALUES ('demoUsers', $1)", [
      JSON.stringify(users),
    ]);
  } finally {
    await db.end();
  }
  // A certificate states its own times, which must not be moved into the past.
  await erase();
}
