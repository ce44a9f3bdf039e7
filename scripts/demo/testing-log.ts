import type { Entity } from './api.ts';
import type { Team } from './issues.ts';

function timeOn(daysAgo: number, clock: string): string {
  return `${new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10)} ${clock}`;
}

/** What the testers did by hand. The scans have logged themselves. */
export async function keepLog({ web, network }: Team, project: Entity): Promise<void> {
  const path = `/project/${project.uuid}`;
  const entries = [
    [
      network,
      13,
      '09:10',
      '09:25',
      '10.20.0.0/24',
      'nxc smb 10.20.0.0/24 -u guest -p Welcome1 --shares',
      null,
    ],
    [
      network,
      12,
      '13:58',
      '14:12',
      '10.20.0.10',
      'certipy find -vulnerable -dc-ip 10.20.0.10',
      null,
    ],
    [
      web,
      11,
      '08:30',
      '16:45',
      'https://shop.corp.example/',
      null,
      'Tested the order search and the checkout by hand',
    ],
    [web, 10, '14:02', '14:09', '10.20.1.10', 'sqlmap -r order-search.txt --batch', null],
    [
      network,
      8,
      '10:15',
      '10:16',
      '10.20.4.10-14',
      'redis-cli -h 10.20.4.10 info',
      'Read only. Nothing was written to the caches.',
    ],
  ] as const;
  for (const [tester, daysAgo, start, endsAt, target, command, remark] of entries) {
    const source = tester === web ? '10.20.9.21' : '10.20.9.20';
    const entry = {
      startsAt: timeOn(daysAgo, start),
      endsAt,
      targets: [target],
      source,
      command,
      remark,
    };
    await tester.rest('POST', `${path}/testing-log`, entry);
  }

  const { id } = await web.rest<{ id: string }>('POST', `${path}/clean-up`, {
    ...{ kind: 'FILE', name: '/var/www/uploads/probe.txt', place: '10.20.1.10' },
    remark: 'Delete the file.',
  });
  await web.rest('PATCH', `${path}/clean-up/${id}`, { isRemoved: true });
  await network.rest('POST', `${path}/clean-up`, {
    ...{ kind: 'ACCOUNT', name: 'CORP\\assessment01', place: '10.20.0.10' },
    remark: 'Delete the account, and revoke the certificate that it requested.',
  });
}
