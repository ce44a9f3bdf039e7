/** Port, service, product and version. */
export type Service = [number, string, string, string?];

export interface DemoHost {
  address: string;
  name: string;
  os: string;
  services: Service[];
}

const SSH: Service = [22, 'ssh', 'OpenSSH', '8.9p1'];
const HTTP: Service = [80, 'http', 'nginx', '1.22.1'];
const HTTPS: Service = [443, 'https', 'nginx', '1.22.1'];
const WINDOWS: Service[] = [
  [135, 'msrpc', 'Microsoft Windows RPC'],
  [445, 'microsoft-ds', 'Microsoft Windows SMB'],
  [3389, 'ms-wbt-server', 'Microsoft Terminal Services'],
];
const DIRECTORY: Service[] = [
  [53, 'domain', 'Simple DNS Plus'],
  [88, 'kerberos-sec', 'Microsoft Windows Kerberos'],
  [389, 'ldap', 'Microsoft Windows Active Directory LDAP'],
];

function hosts(
  subnet: number,
  prefix: string,
  count: number,
  os: string,
  services: Service[],
): DemoHost[] {
  return Array.from({ length: count }, (_, index) => ({
    address: `10.20.${subnet}.${10 + index}`,
    name: `${prefix}${String(index + 1).padStart(2, '0')}.corp.example`,
    os,
    services,
  }));
}

/** The client excluded it after the first scan. */
export const PAYROLL_ADDRESS = '10.20.3.17';

export const FIRST_WEEK: DemoHost[] = [
  ...hosts(0, 'dc', 3, 'Microsoft Windows Server 2019', [...DIRECTORY, ...WINDOWS]),
  ...hosts(1, 'web', 18, 'Linux 5.15', [SSH, HTTP, HTTPS]),
  ...hosts(2, 'app', 26, 'Linux 5.15', [SSH, [8080, 'http', 'Apache Tomcat', '9.0.58']]),
  ...hosts(3, 'sql', 8, 'Microsoft Windows Server 2016', [
    ...WINDOWS,
    [1433, 'ms-sql-s', 'Microsoft SQL Server', '13.00.5026'],
  ]),
  ...hosts(4, 'cache', 5, 'Linux 5.4', [SSH, [6379, 'redis', 'Redis key-value store', '6.0.16']]),
  ...hosts(5, 'files', 6, 'Microsoft Windows Server 2012 R2', WINDOWS),
  ...hosts(6, 'switch', 14, 'Cisco IOS 15', [[23, 'telnet', 'Cisco router telnetd'], SSH]),
  ...hosts(7, 'print', 20, 'Embedded printer', [
    [80, 'http', 'Printer web console'],
    [9100, 'jetdirect', 'Raw printing'],
  ]),
  ...hosts(10, 'desk', 110, 'Microsoft Windows 11', WINDOWS),
  ...hosts(11, 'laptop', 86, 'Microsoft Windows 10', WINDOWS),
];

/** A week later the web servers are patched, and there are new build servers. */
export const SECOND_WEEK: DemoHost[] = [
  ...FIRST_WEEK.filter(({ address }) => address !== PAYROLL_ADDRESS).map((host) => ({
    ...host,
    services: host.services.map(([port, name, product, version]): Service => [
      port,
      name,
      product,
      product === 'nginx' ? '1.26.2' : version,
    ]),
  })),
  ...hosts(8, 'build', 4, 'Linux 6.1', [SSH, [8080, 'http', 'Jetty', '10.0.18']]),
];

export function hostsNamed(prefix: string): DemoHost[] {
  return FIRST_WEEK.filter(({ name }) => name.startsWith(prefix));
}
