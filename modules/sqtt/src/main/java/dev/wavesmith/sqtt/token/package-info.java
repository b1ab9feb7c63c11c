/**
 * A thread trace as tokens. {@link dev.wavesmith.sqtt.token.Layouts} declares every token once; the reader's tables
 * and the encoder are derived from it.
 *
 * {@snippet :
 * TokenReader tokens = new TokenReader(MappedFile.map(path));
 * while (tokens.next()) {
 *     if (tokens.type() == TokenType.WAVE_START) System.out.println(tokens.time() + " " + tokens.get(Field.SLOT));
 * }
 * }
 *
 * {@link dev.wavesmith.sqtt.token.TokenScan} is quicker where times are not needed.
 */
package dev.wavesmith.sqtt.token;
