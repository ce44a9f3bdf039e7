import { expect, test } from 'vitest';
import { proposeFollowUp } from '../../../client/features/delivery/follow-ups/proposal.ts';

test.each([
  ['Harbour 2026', '2026-03-02', 'Harbour 2027'],
  ['Harbour 2027', '2026-12-21', 'Harbour 2028'],
  ['Harbour 2026/2027', '2026-12-21', 'Harbour 2027/2028'],
  ['Harbour 2023', '2023-05-01', 'Harbour 2027'],
  ['Harbour', '2026-03-02', 'Harbour 2027'],
  ['Server 2019', '2026-03-02', 'Server 2019 2027'],
])('the follow-up of “%s” from %s is “%s”', (name, startDate, proposed) => {
  const previous = { name, startDate, endDate: startDate };
  expect(proposeFollowUp(previous, '2027-01-10').name).toBe(proposed);
});
