package dev.wavesmith.sqtt.token;

/**
 * Every token of every family. A row is the type, the low bits that identify it (high bit first), its length in bits,
 * and its fields as {@code high:low}. {@code base} is added to the delta. A family from gfx11 on has the rows of the
 * family before, unless it restates the type or drops it with {@code -}. The longest matching prefix wins.
 */
final class Layouts {
    /** The capture tool writes gfx9's header, and no other token has its prefix. */
    static final String GFX9_HEADER = "HEADER 0 64 version=15:13 cu=24:20";

    static final String GFX9 = """
            MISC        0000 16 delta=11:4 kind=15:13
            TIMESTAMP   0001 64 delta=4 stamp=63:16
            REG         0010 64 delta=4 pipe=6:5 me=8:7 write=15 register=31:16 data=63:32
            WAVE_START  0011 32 delta=4 array=5 cu=9:6 slot=13:10 simd=15:14 pipe=17:16 me=19:18 count=28:22
            WAVE_ALLOC  0100 16 delta=4 array=5 cu=9:6 slot=13:10 simd=15:14
            REG_CS      0101 48 delta=4 pipe=6:5 me=8:7 register=15:9 data=47:16
            WAVE_END    0110 16 delta=4 array=5 cu=9:6 slot=13:10 simd=15:14
            EVENT       0111 16 delta=4
            EVENT_CS    1000 16 delta=4
            EVENT_GFX1  1001 16 delta=4
            INST        1010 16 delta=4 slot=8:5 simd=10:9 op=15:11
            NEW_PC      1011 64 delta=4 slot=8:5 simd=10:9 pc=63:16
            SHADER_DATA 1100 48 delta=4 array=5 cu=9:6 slot=13:10 simd=15:14 data=47:16
            ISSUE       1101 32 delta=4 simd=6:5 slots=27:8
            PERF        1110 64 delta=4 array=5 cu=9:6 bank=11:10 c0=24:12 c1=37:25 c2=50:38 c3=63:51
            REG_CS_PRIV 1111 48 delta=4 pipe=6:5 me=8:7 register=15:9 data=47:16
            """;

    static final String GFX10 = """
            HEADER             0010001 64 version=12:7 simd=14:13 cu=17:15 array=19 dp_rate=31:28
            NOP                   0000  4
            TIME                  1000  8 delta=7:4 base=4
            TIMESTAMP          0000001 64 kind=15:14 stamp=63:16
            MISC               1010001 24 delta=15:7 flags=23:16
            INST                   010 20 delta=6:4 slot=12:8 op=19:13
            VALU_INST              011 12 delta=5:3 slot=11:7
            IMM_ONE               1101 12 delta=6:4 slot=11:7
            IMMEDIATE            00100 24 delta=7:5 slots=23:8
            WAVE_READY           10100 24 delta=7:5 slots=23:8
            ALU_EXEC              1110  8 delta=5:4
            VMEM_EXEC             1111  8 delta=5:4
            NEW_PC             0100001 64 delta=10:8 slot=15:11 pc=61:16
            WAVE_START           01100 32 delta=6:5 array=7 simd=9:8 cu=12:10 slot=17:13 pipe=22:21 me=23 count=31:25
            WAVE_START_EXT       11100 48 delta=6:5 array=7 simd=9:8 cu=12:10 slot=17:13 pipe=22:21 me=23 count=31:25
            WAVE_ALLOC           00101 20 delta=7:5
            WAVE_END             10101 20 delta=7:5 array=8 simd=10:9 cu=13:11 slot=19:15
            SHADER_DATA          00110 52 delta=7:5 array=8 simd=10:9 cu=13:11 slot=19:15 data=51:20
            SHADER_DATA_SHORT    10110 28 delta=7:5 array=8 simd=10:9 cu=13:11 slot=19:15 data=27:20
            UTIL_COUNTER       0110001 64 delta=8:7
            EVENT             01100001 24 delta=10:8 pipe=15:14 me=17:16 kind=23:18
            EVENT_SYNC        11100001 32 delta=10:8
            REG                   1001 64 delta=6:4 pipe=8:7 me=10:9 compute=15 register=31:16 data=63:32
            REG_INIT           1110001 64 delta=9:7 pipe=15:14 me=17:16 kind=19:18 data=51:20
            """;

    static final String GFX11 = """
            HEADER             0010001 64 version=12:7 simd=14:13 cu=17:15 array=19 dp_rate=30:28 dp_derate=35:33
            TIMESTAMP          0000001 48 lost=8 realtime=9 stamp=47:12
            SHADER_DATA          00110 52 delta=7:5 array=8 simd=10:9 cu=13:11 invalid=14 slot=19:15 data=51:20
            SHADER_DATA_SHORT    10110 28 delta=7:5 array=8 simd=10:9 cu=13:11 invalid=14 slot=19:15 data=27:20
            UTIL_COUNTER       0110001 48 delta=8:7
            """;

    static final String GFX12 = """
            HEADER             0010001 64 version=12:7 simd=14:13 cu=17:15 array=19 dp_rate=30:28 dp_derate=35:33 \
                                          no_barrier_waits=59
            TIMESTAMP          0000001 64 realtime=7 lost=8 stamp=63:12
            INST                   010 20 delta=5:3 slot=11:7 op=19:12
            NEW_PC             0100001 72 delta=10:8 slot=15:11 pc=70:16
            WAVE_START           01100 32 delta=6:5 array=7 simd=9:8 cu=13:10 slot=19:15 pipe=21:20 me=22 count=31:25
            WAVE_START_EXT       11100 40 delta=6:5 array=7 simd=9:8 cu=13:10 slot=19:15 pipe=21:20 me=22 count=31:25
            WAVE_ALLOC           00101 24 delta=7:5
            WAVE_END             10101 20 delta=7:5 array=8 simd=10:9 cu=14:11 slot=19:15
            SHADER_DATA        0000110 56 delta=9:7 array=10 simd=12:11 cu=16:13 slot=21:17 data=53:22 privileged=55:54
            SHADER_DATA_SHORT  1000110 32 delta=9:7 array=10 simd=12:11 cu=16:13 slot=21:17 data=29:22 privileged=31:30
            EXEC_POPCOUNT1     1100110 24 delta=9:7
            EXEC_POPCOUNT3      010110 48 delta=8:6
            """;

    static final String MI400 = """
            HEADER             0010001 64 version=12:7 simd=14:13 cu=18:15 array=19 fast_trans=63
            NOP                   0000  8
            TIME                  1110  8 delta=7:4 base=1
            MEDIUM_TIME       10100110 16 delta=15:8
            MISC               1010001 24 delta=9:7 flags=17:10
            INST                  0010 24 delta=5:4 slot=11:7 op=20:12
            VALU_INST              011  8 recent=7:4
            IMM_ONE               1101 16 delta=9:7 slot=14:10
            WAVE_END           1000001 24 delta=9:7 array=10 simd=12:11 cu=16:13 slot=21:17
            LDS_CONFIG        00100110 24 delta=9:8
            ALU_EXEC -
            VMEM_EXEC -
            """;

    private Layouts() {}
}
