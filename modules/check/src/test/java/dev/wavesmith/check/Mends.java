package dev.wavesmith.check;

import dev.wavesmith.check.Finding.Severity;
import dev.wavesmith.isa.program.Kernel;
import dev.wavesmith.isa.program.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Does to a kernel what its findings advise. */
final class Mends {
    private Mends() {}

    static Kernel apply(Kernel kernel, List<Finding> findings) {
        Map<Statement, List<Finding>> byInstruction =
                findings.stream().collect(Collectors.groupingBy(Finding::instruction));
        List<Statement> mended = new ArrayList<>();
        for (Statement statement : kernel.statements()) {
            boolean isReplaced = false;
            for (Finding finding : byInstruction.getOrDefault(statement, List.of())) {
                mended.addAll(finding.mend());
                isReplaced |= finding.severity() == Severity.REMARK;
            }
            if (!isReplaced) mended.add(statement);
        }
        return kernel.with(mended);
    }

    static List<Finding> only(Severity severity, List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.severity() == severity)
                .toList();
    }
}
