import type { Compliance } from "@candyland/contracts";
import { Table } from "@mantine/core";
import { CitationLink } from "../evidence/citation.tsx";
import { StateBadge } from "../ui/state.tsx";

/** What a quest has found of each requirement of the document that it checks against. */
export function ComplianceTable({ id, compliance }: { id: string; compliance: Compliance[] }) {
  return (
    <Table className="stacking" horizontalSpacing={14} verticalSpacing="xs">
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Requirement</Table.Th>
          <Table.Th w={130}>Verdict</Table.Th>
          <Table.Th w="40%">Evidence</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {compliance.map(({ requirement, result, evidence }) => (
          <Table.Tr key={requirement}>
            <Table.Td className="prose">{requirement}</Table.Td>
            <Table.Td>
              <StateBadge state={result} />
            </Table.Td>
            <Table.Td>
              <div className="row wrapping">
                {evidence.map((citation) => (
                  <CitationLink key={JSON.stringify(citation)} id={id} citation={citation} />
                ))}
              </div>
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
