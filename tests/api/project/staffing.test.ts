import { expect, test } from 'vitest';
import { Client } from '../../support/client.ts';
import { sharedInstance } from '../../support/instance.ts';

const inDays = (days: number) =>
  new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

test('a member’s own dates take the place of the project’s in the timeline', async () => {
  const admin = await Client.admin(sharedInstance());
  const lead = await admin.addUser('Lead');
  const running = { startDate: inDays(-5), endDate: inDays(5) };
  const current = await lead.createProject(running);
  const past = await lead.createProject({ startDate: inDays(-90), endDate: inDays(-80) });
  const tester = await admin.addMember(current, 'EDIT');
  const book = ({ path }, { user }: Client, dates: object) =>
    lead.send('PUT', `${path}/staffing/${user.uuid}`, dates);
  const timeline = async () =>
    (
      await lead.graphql(`{ summary { timeline(range: MONTH) {
        people { activeProjectCount bookings { startDate endDate } }
      } } }`)
    ).summary.timeline.people;

  const later = { startDate: inDays(3), endDate: inDays(8) };
  const writing = { startDate: inDays(-10), endDate: inDays(2) };
  await book(current, tester, later);
  await book(past, lead, writing);
  await lead.mutate('setProjectMember', {
    projectId: current.id,
    userId: tester.user.id,
    role: 'OWNER',
  });
  expect(await timeline()).toEqual([
    { activeProjectCount: 2, bookings: [writing, running] },
    { activeProjectCount: 0, bookings: [later] },
  ]);
  expect(await lead.json('GET', `${current.path}/staffing`)).toMatchObject([
    { ...running, hasOwnDates: false },
    { ...later, hasOwnDates: true },
  ]);

  const refusalOf = async (member: Client, dates: object) =>
    (await (await book(current, member, dates)).json()).detail;
  expect(await refusalOf(tester, { startDate: inDays(1) })).toContain('both dates');
  expect(await refusalOf(tester, { ...later, endDate: inDays(1) })).toContain('before the start');
  expect(await refusalOf(admin, later)).toContain('Member');
  await book(current, tester, {});
  expect((await timeline())[1]).toEqual({ activeProjectCount: 1, bookings: [running] });
});

test('someone who edits through a group is on the timeline while they are booked and have the role', async () => {
  const admin = await Client.admin(sharedInstance());
  const [lead, tester] = [await admin.addUser('Lead'), await admin.addUser('Tester')];
  const { group } = await lead.mutate('createGroup', { name: lead.user.uuid }, 'group { id }');
  const give = (role: string) =>
    lead.mutate('setGroupMember', { groupId: group.id, userId: tester.user.id, role });
  await give('EDIT');
  const project = await lead.createProject({
    groupId: group.id,
    startDate: inDays(-5),
    endDate: inDays(5),
  });
  const path = `${project.path}/staffing/${tester.user.uuid}`;
  const bookings = async () =>
    (
      await lead.graphql(
        '{ summary { timeline(range: MONTH) { people { bookings { startDate endDate } } } } }',
      )
    ).summary.timeline.people[1]?.bookings;

  expect((await lead.json('GET', `${project.path}/staffing`))[1]).toMatchObject({
    startDate: null,
  });
  expect(await bookings()).toBeUndefined();
  const days = { startDate: inDays(1), endDate: inDays(2) };
  await lead.json('PUT', path, days);
  expect(await bookings()).toEqual([days]);
  await give('READONLY');
  expect(await bookings()).toBeUndefined();
  expect((await lead.send('PUT', path, days)).status).toBe(404);
  await give('EDIT');
  await lead.json('PUT', path, {});
  expect(await bookings()).toBeUndefined();
});
