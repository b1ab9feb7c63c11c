; ModuleID = 'transpose.cl'
source_filename = "transpose.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@.str = private unnamed_addr addrspace(4) constant [6 x i8] c"width\00", align 1
@.str.1 = private unnamed_addr addrspace(4) constant [5 x i8] c"tile\00", align 1
@.str.2 = private unnamed_addr addrspace(4) constant [5 x i8] c"load\00", align 1
@.str.3 = private unnamed_addr addrspace(4) constant [6 x i8] c"store\00", align 1

; Function Attrs: convergent norecurse nounwind
define protected amdgpu_kernel void @transpose(ptr addrspace(1) noundef readonly align 4 captures(none) %0, ptr addrspace(1) noundef writeonly align 4 captures(none) %1, ptr addrspace(3) noundef align 4 captures(none) %2, i32 noundef %3) local_unnamed_addr #0 !dbg !13 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !18 !kernel_arg_base_type !19 !kernel_arg_type_qual !20 {
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !21
  %6 = and i32 %5, 15, !dbg !24
  %7 = lshr i32 %5, 4, !dbg !25
  %8 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !26
  %9 = shl i32 %8, 4, !dbg !27
  tail call void @sqtt_marker_data(ptr addrspace(4) noundef @.str, i32 noundef %3) #5, !dbg !28
  tail call void @sqtt_marker_enter(ptr addrspace(4) noundef @.str.1) #5, !dbg !29
  tail call void @sqtt_marker_enter(ptr addrspace(4) noundef @.str.2) #5, !dbg !30
  %10 = mul nsw i32 %3, %7, !dbg !31
  %11 = or disjoint i32 %6, %9, !dbg !32
  %12 = add i32 %11, %10, !dbg !33
  %13 = sext i32 %12 to i64, !dbg !34
  %14 = getelementptr inbounds float, ptr addrspace(1) %0, i64 %13, !dbg !34
  %15 = load float, ptr addrspace(1) %14, align 4, !dbg !34, !tbaa !35
  %16 = getelementptr inbounds nuw [16 x float], ptr addrspace(3) %2, i32 %7, !dbg !37
  %17 = getelementptr inbounds nuw float, ptr addrspace(3) %16, i32 %6, !dbg !37
  store float %15, ptr addrspace(3) %17, align 4, !dbg !38, !tbaa !35
  tail call void @sqtt_marker_exit(ptr addrspace(4) noundef @.str.2) #5, !dbg !39
  tail call void @llvm.amdgcn.s.barrier(), !dbg !40
  tail call void @sqtt_marker_enter(ptr addrspace(4) noundef @.str.3) #5, !dbg !41
  %18 = getelementptr inbounds nuw [16 x float], ptr addrspace(3) %2, i32 %6, !dbg !42
  %19 = getelementptr inbounds nuw float, ptr addrspace(3) %18, i32 %7, !dbg !42
  %20 = load float, ptr addrspace(3) %19, align 4, !dbg !42, !tbaa !35
  %21 = add nsw i32 %9, %7, !dbg !43
  %22 = shl nsw i32 %21, 4, !dbg !44
  %23 = or disjoint i32 %22, %6, !dbg !45
  %24 = sext i32 %23 to i64, !dbg !46
  %25 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %24, !dbg !46
  store float %20, ptr addrspace(1) %25, align 4, !dbg !47, !tbaa !35
  tail call void @sqtt_marker_exit(ptr addrspace(4) noundef @.str.3) #5, !dbg !48
  tail call void @sqtt_marker_exit(ptr addrspace(4) noundef @.str.1) #5, !dbg !49
  ret void, !dbg !50
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define protected void @__clang_ocl_kern_imp_transpose(ptr addrspace(1) noundef readonly align 4 captures(none) %0, ptr addrspace(1) noundef writeonly align 4 captures(none) %1, ptr addrspace(3) noundef align 4 captures(none) %2, i32 noundef %3) local_unnamed_addr #1 !dbg !22 !kernel_arg_addr_space !16 !kernel_arg_access_qual !17 !kernel_arg_type !18 !kernel_arg_base_type !19 !kernel_arg_type_qual !20 {
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !51
  %6 = and i32 %5, 15, !dbg !52
  %7 = lshr i32 %5, 4, !dbg !53
  %8 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !54
  %9 = shl i32 %8, 4, !dbg !55
  tail call void @sqtt_marker_data(ptr addrspace(4) noundef @.str, i32 noundef %3) #5, !dbg !56
  tail call void @sqtt_marker_enter(ptr addrspace(4) noundef @.str.1) #5, !dbg !57
  tail call void @sqtt_marker_enter(ptr addrspace(4) noundef @.str.2) #5, !dbg !58
  %10 = mul nsw i32 %3, %7, !dbg !59
  %11 = or disjoint i32 %6, %9, !dbg !60
  %12 = add i32 %11, %10, !dbg !61
  %13 = sext i32 %12 to i64, !dbg !62
  %14 = getelementptr inbounds float, ptr addrspace(1) %0, i64 %13, !dbg !62
  %15 = load float, ptr addrspace(1) %14, align 4, !dbg !62, !tbaa !35
  %16 = getelementptr inbounds nuw [16 x float], ptr addrspace(3) %2, i32 %7, !dbg !63
  %17 = getelementptr inbounds nuw float, ptr addrspace(3) %16, i32 %6, !dbg !63
  store float %15, ptr addrspace(3) %17, align 4, !dbg !64, !tbaa !35
  tail call void @sqtt_marker_exit(ptr addrspace(4) noundef @.str.2) #5, !dbg !65
  tail call void @llvm.amdgcn.s.barrier(), !dbg !66
  tail call void @sqtt_marker_enter(ptr addrspace(4) noundef @.str.3) #5, !dbg !67
  %18 = getelementptr inbounds nuw [16 x float], ptr addrspace(3) %2, i32 %6, !dbg !68
  %19 = getelementptr inbounds nuw float, ptr addrspace(3) %18, i32 %7, !dbg !68
  %20 = load float, ptr addrspace(3) %19, align 4, !dbg !68, !tbaa !35
  %21 = add nsw i32 %9, %7, !dbg !69
  %22 = shl nsw i32 %21, 4, !dbg !70
  %23 = or disjoint i32 %22, %6, !dbg !71
  %24 = sext i32 %23 to i64, !dbg !72
  %25 = getelementptr inbounds float, ptr addrspace(1) %1, i64 %24, !dbg !72
  store float %20, ptr addrspace(1) %25, align 4, !dbg !73, !tbaa !35
  tail call void @sqtt_marker_exit(ptr addrspace(4) noundef @.str.3) #5, !dbg !74
  tail call void @sqtt_marker_exit(ptr addrspace(4) noundef @.str.1) #5, !dbg !75
  ret void, !dbg !76
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #2

; Function Attrs: convergent nounwind
declare !dbg !77 hidden void @sqtt_marker_data(ptr addrspace(4) noundef, i32 noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare !dbg !79 hidden void @sqtt_marker_enter(ptr addrspace(4) noundef) local_unnamed_addr #3

; Function Attrs: convergent nounwind
declare !dbg !80 hidden void @sqtt_marker_exit(ptr addrspace(4) noundef) local_unnamed_addr #3

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #4

attributes #0 = { convergent norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline convergent norecurse nounwind "amdgpu-flat-work-group-size"="1,256" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="false" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { convergent nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx942" "target-features"="+16-bit-insts,+atomic-buffer-global-pk-add-f16-insts,+atomic-ds-pk-add-16-insts,+atomic-fadd-rtn-insts,+atomic-flat-pk-add-16-insts,+atomic-fmin-fmax-global-f64,+atomic-global-pk-add-bf16-inst,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dot1-insts,+dot10-insts,+dot2-insts,+dot3-insts,+dot4-insts,+dot5-insts,+dot6-insts,+dot7-insts,+dpp,+fp8-conversion-insts,+fp8-insts,+gfx8-insts,+gfx9-insts,+gfx90a-insts,+gfx940-insts,+lerp-inst,+mai-insts,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize64,+xf32-insts" "uniform-work-group-size"="false" }
attributes #4 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #5 = { convergent nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!opencl.ocl.version = !{!7}
!llvm.ident = !{!8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "transpose.cl", directory: ".", checksumkind: CSK_MD5, checksum: "793e83c0949c28d7a296e72999296401")
!2 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!3 = !{i32 7, !"Dwarf Version", i32 5}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 4}
!6 = !{i32 8, !"PIC Level", i32 2}
!7 = !{i32 1, i32 2}
!8 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = distinct !DISubprogram(name: "transpose", scope: !1, file: !1, line: 7, type: !14, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!14 = !DISubroutineType(types: !15)
!15 = !{}
!16 = !{i32 1, i32 1, i32 3, i32 0}
!17 = !{!"none", !"none", !"none", !"none"}
!18 = !{!"float*", !"float*", !"__local float[16]*", !"int"}
!19 = !{!"float*", !"float*", !"float[16]*", !"int"}
!20 = !{!"const", !"", !"", !""}
!21 = !DILocation(line: 8, column: 13, scope: !22, inlinedAt: !23)
!22 = distinct !DISubprogram(name: "transpose", scope: !1, file: !1, line: 7, type: !14, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!23 = distinct !DILocation(line: 7, column: 104, scope: !13)
!24 = !DILocation(line: 8, column: 46, scope: !22, inlinedAt: !23)
!25 = !DILocation(line: 9, column: 46, scope: !22, inlinedAt: !23)
!26 = !DILocation(line: 10, column: 16, scope: !22, inlinedAt: !23)
!27 = !DILocation(line: 10, column: 50, scope: !22, inlinedAt: !23)
!28 = !DILocation(line: 12, column: 5, scope: !22, inlinedAt: !23)
!29 = !DILocation(line: 13, column: 5, scope: !22, inlinedAt: !23)
!30 = !DILocation(line: 14, column: 5, scope: !22, inlinedAt: !23)
!31 = !DILocation(line: 15, column: 23, scope: !22, inlinedAt: !23)
!32 = !DILocation(line: 15, column: 31, scope: !22, inlinedAt: !23)
!33 = !DILocation(line: 15, column: 38, scope: !22, inlinedAt: !23)
!34 = !DILocation(line: 15, column: 18, scope: !22, inlinedAt: !23)
!35 = !{!36, !36, i64 0}
!36 = !{!"float", !11, i64 0}
!37 = !DILocation(line: 15, column: 5, scope: !22, inlinedAt: !23)
!38 = !DILocation(line: 15, column: 16, scope: !22, inlinedAt: !23)
!39 = !DILocation(line: 16, column: 5, scope: !22, inlinedAt: !23)
!40 = !DILocation(line: 17, column: 5, scope: !22, inlinedAt: !23)
!41 = !DILocation(line: 18, column: 5, scope: !22, inlinedAt: !23)
!42 = !DILocation(line: 19, column: 34, scope: !22, inlinedAt: !23)
!43 = !DILocation(line: 19, column: 15, scope: !22, inlinedAt: !23)
!44 = !DILocation(line: 19, column: 20, scope: !22, inlinedAt: !23)
!45 = !DILocation(line: 19, column: 27, scope: !22, inlinedAt: !23)
!46 = !DILocation(line: 19, column: 5, scope: !22, inlinedAt: !23)
!47 = !DILocation(line: 19, column: 32, scope: !22, inlinedAt: !23)
!48 = !DILocation(line: 20, column: 5, scope: !22, inlinedAt: !23)
!49 = !DILocation(line: 21, column: 5, scope: !22, inlinedAt: !23)
!50 = !DILocation(line: 22, column: 1, scope: !13)
!51 = !DILocation(line: 8, column: 13, scope: !22)
!52 = !DILocation(line: 8, column: 46, scope: !22)
!53 = !DILocation(line: 9, column: 46, scope: !22)
!54 = !DILocation(line: 10, column: 16, scope: !22)
!55 = !DILocation(line: 10, column: 50, scope: !22)
!56 = !DILocation(line: 12, column: 5, scope: !22)
!57 = !DILocation(line: 13, column: 5, scope: !22)
!58 = !DILocation(line: 14, column: 5, scope: !22)
!59 = !DILocation(line: 15, column: 23, scope: !22)
!60 = !DILocation(line: 15, column: 31, scope: !22)
!61 = !DILocation(line: 15, column: 38, scope: !22)
!62 = !DILocation(line: 15, column: 18, scope: !22)
!63 = !DILocation(line: 15, column: 5, scope: !22)
!64 = !DILocation(line: 15, column: 16, scope: !22)
!65 = !DILocation(line: 16, column: 5, scope: !22)
!66 = !DILocation(line: 17, column: 5, scope: !22)
!67 = !DILocation(line: 18, column: 5, scope: !22)
!68 = !DILocation(line: 19, column: 34, scope: !22)
!69 = !DILocation(line: 19, column: 15, scope: !22)
!70 = !DILocation(line: 19, column: 20, scope: !22)
!71 = !DILocation(line: 19, column: 27, scope: !22)
!72 = !DILocation(line: 19, column: 5, scope: !22)
!73 = !DILocation(line: 19, column: 32, scope: !22)
!74 = !DILocation(line: 20, column: 5, scope: !22)
!75 = !DILocation(line: 21, column: 5, scope: !22)
!76 = !DILocation(line: 22, column: 1, scope: !22)
!77 = !DISubprogram(name: "sqtt_marker_data", scope: !78, file: !78, line: 45, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!78 = !DIFile(filename: "../../include/wavesmith/markers.h", directory: ".", checksumkind: CSK_MD5, checksum: "40c284a1df358f2a495f8fd205845416")
!79 = !DISubprogram(name: "sqtt_marker_enter", scope: !78, file: !78, line: 42, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!80 = !DISubprogram(name: "sqtt_marker_exit", scope: !78, file: !78, line: 43, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
