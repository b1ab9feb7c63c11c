package dev.wavesmith.instrument.cc;

import java.util.ArrayList;
import java.util.List;

/**
 * What a driver prints for {@code -###}: its version, its diagnostics, and a line of quoted words for each job.
 *
 * @param messages the lines that the real run would print too
 */
record JobListing(List<Job> jobs, List<String> messages) {
    private static final String JOB_START = " \"";

    static JobListing parse(String text) {
        List<Job> jobs = new ArrayList<>();
        List<String> messages = new ArrayList<>();
        for (int at = 0; at < text.length(); at++) {
            List<String> words = new ArrayList<>();
            while (text.startsWith(JOB_START, at)) at = readWord(text, at + JOB_START.length(), words);
            int lineEnd = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
            String rest = text.substring(at, lineEnd);
            if (!words.isEmpty()) jobs.add(new Job(words));
            else if (rest.contains("warning: ") || rest.contains("error: ") || rest.contains("note: "))
                messages.add(rest);
            at = lineEnd;
        }
        return new JobListing(jobs, messages);
    }

    /** Older drivers exit with 0 from {@code -###} even so. */
    boolean hasErrors() {
        return messages.stream().anyMatch(message -> message.contains("error: "));
    }

    /** A backslash escapes the next character; a line break stands as it is. */
    private static int readWord(String text, int start, List<String> words) {
        StringBuilder word = new StringBuilder();
        int at = start;
        for (; at < text.length() && text.charAt(at) != '"'; at++) {
            if (text.charAt(at) == '\\' && at + 1 < text.length()) at++;
            word.append(text.charAt(at));
        }
        words.add(word.toString());
        return Math.min(at + 1, text.length());
    }
}
