import { type DemoHost, FIRST_WEEK, PAYROLL_ADDRESS, type Service } from './network.ts';

function nmapPort([port, name, product, version = '']: Service): string {
  return `<port protocol="tcp" portid="${port}"><state state="open"/>
    <service name="${name}" product="${product}" version="${version}" method="probed"/></port>`;
}

export function nmapScan(hosts: DemoHost[], startedAt: Date): string {
  const start = Math.floor(startedAt.getTime() / 1000);
  const elements = hosts.map(
    ({ address, name, os, services }) => `<host>
      <status state="up"/><address addr="${address}" addrtype="ipv4"/>
      <hostnames><hostname name="${name}" type="PTR"/></hostnames>
      <ports>${services.map(nmapPort).join('')}</ports>
      <os><osmatch name="${os}" accuracy="96"/></os>
    </host>`,
  );
  const hasPayroll = hosts.some(({ address }) => address === PAYROLL_ADDRESS);
  const exclusion = hasPayroll ? '' : `--exclude ${PAYROLL_ADDRESS} `;
  return `<nmaprun scanner="nmap" args="nmap -sV -O -p- ${exclusion}10.20.0.0/16" start="${start}">
    <scaninfo type="syn" protocol="tcp" services="1-65535"/>${elements.join('\n')}
    <runstats><finished time="${start + 2700}"/></runstats></nmaprun>`;
}

/** The port that it is found on, its Nessus severity, its title and its output. */
const CHECKS: [number, number, string, string][] = [
  [8080, 3, 'Apache Tomcat is behind on security releases', 'Installed version: 9.0.58'],
  [1433, 3, 'SQL Server lacks a cumulative update', 'Installed version: 13.00.5026'],
  [3389, 2, 'Remote Desktop does not require network-level authentication', 'NLA is optional.'],
  [443, 2, 'TLS 1.0 is accepted', 'TLSv1 is enabled, with 4 cipher suites.'],
  [443, 2, 'TLS 1.1 is accepted', 'TLSv1.1 is enabled, with 4 cipher suites.'],
  [9100, 2, 'Printer accepts jobs from anyone', 'A status query was answered.'],
  [22, 1, 'SSH offers CBC ciphers', 'aes128-cbc\naes256-cbc'],
  [22, 1, 'SSH offers SHA-1 key exchange', 'diffie-hellman-group14-sha1'],
  [80, 0, 'Web server names its version', 'The Server header holds a version number.'],
  [389, 0, 'LDAP root entry can be read anonymously', 'defaultNamingContext: DC=corp,DC=example'],
];

function nessusItems([port, service]: Service): string[] {
  return CHECKS.flatMap(([checkedPort, severity, title, output], index) =>
    checkedPort === port
      ? `<ReportItem port="${port}" svc_name="${service}" protocol="tcp" severity="${severity}"
           pluginID="${990_000 + index}" pluginName="${title}">
           <description>${title}. The scanner judged this from the replies of the service.</description>
           <solution>Update or reconfigure the service as its vendor advises.</solution>
           <plugin_output>${output}</plugin_output>
         </ReportItem>`
      : [],
  );
}

export function nessusScan(startedAt: Date): string {
  const servers = FIRST_WEEK.filter(
    ({ name, address }) => !/^(desk|laptop)/.test(name) && address !== PAYROLL_ADDRESS,
  );
  const elements = servers.map(
    ({ address, name, services }) => `<ReportHost name="${address}">
      <HostProperties>
        <tag name="host-ip">${address}</tag><tag name="host-fqdn">${name}</tag>
        <tag name="HOST_START_TIMESTAMP">${Math.floor(startedAt.getTime() / 1000)}</tag>
      </HostProperties>
      ${services.flatMap(nessusItems).join('\n')}
    </ReportHost>`,
  );
  return `<NessusClientData_v2><Report name="Servers">${elements.join('\n')}</Report></NessusClientData_v2>`;
}
