; ModuleID = 'checksum.c'
source_filename = "checksum.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.frame = type { i8, i32, i8* }

@.str = private unnamed_addr constant [6 x i8] c"reset\00", align 1

; Function Attrs: nounwind uwtable
define dso_local i32 @checksum(%struct.frame* nocapture noundef readonly %0, i32 noundef %1, i32 noundef %2) local_unnamed_addr #0 {
  %4 = icmp sgt i32 %1, 0
  br i1 %4, label %5, label %7

5:                                                ; preds = %3
  %6 = zext i32 %1 to i64
  br label %9

7:                                                ; preds = %38, %3
  %8 = phi i32 [ 1, %3 ], [ %39, %38 ]
  ret i32 %8

9:                                                ; preds = %5, %38
  %10 = phi i64 [ 0, %5 ], [ %40, %38 ]
  %11 = phi i32 [ 1, %5 ], [ %39, %38 ]
  %12 = getelementptr inbounds %struct.frame, %struct.frame* %0, i64 %10, i32 0
  %13 = load i8, i8* %12, align 8, !tbaa !5
  switch i8 %13, label %14 [
    i8 0, label %38
    i8 1, label %22
    i8 7, label %26
  ]

14:                                               ; preds = %9
  %15 = getelementptr inbounds %struct.frame, %struct.frame* %0, i64 %10, i32 1
  %16 = load i32, i32* %15, align 4, !tbaa !11
  %17 = icmp eq i32 %16, 0
  br i1 %17, label %38, label %18

18:                                               ; preds = %14
  %19 = getelementptr inbounds %struct.frame, %struct.frame* %0, i64 %10, i32 2
  %20 = load i8*, i8** %19, align 8, !tbaa !12
  %21 = zext i32 %16 to i64
  br label %27

22:                                               ; preds = %9
  %23 = getelementptr inbounds %struct.frame, %struct.frame* %0, i64 %10, i32 1
  %24 = load i32, i32* %23, align 4, !tbaa !11
  %25 = add i32 %24, %11
  br label %38

26:                                               ; preds = %9
  call void @report(i8* noundef getelementptr inbounds ([6 x i8], [6 x i8]* @.str, i64 0, i64 0), i32 noundef %11) #2
  br label %38

27:                                               ; preds = %18, %27
  %28 = phi i64 [ 0, %18 ], [ %36, %27 ]
  %29 = phi i32 [ %11, %18 ], [ %35, %27 ]
  %30 = mul i32 %29, 31
  %31 = getelementptr inbounds i8, i8* %20, i64 %28
  %32 = load i8, i8* %31, align 1, !tbaa !13
  %33 = zext i8 %32 to i32
  %34 = add i32 %30, %33
  %35 = urem i32 %34, %2
  %36 = add nuw nsw i64 %28, 1
  %37 = icmp eq i64 %36, %21
  br i1 %37, label %38, label %27, !llvm.loop !14

38:                                               ; preds = %27, %14, %22, %26, %9
  %39 = phi i32 [ 0, %26 ], [ %25, %22 ], [ %11, %9 ], [ %11, %14 ], [ %35, %27 ]
  %40 = add nuw nsw i64 %10, 1
  %41 = icmp eq i64 %40, %6
  br i1 %41, label %7, label %9, !llvm.loop !17
}

declare void @report(i8* noundef, i32 noundef) local_unnamed_addr #1

attributes #0 = { nounwind uwtable "frame-pointer"="none" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "frame-pointer"="none" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 1}
!4 = !{!"Debian clang version 14.0.6"}
!5 = !{!6, !7, i64 0}
!6 = !{!"frame", !7, i64 0, !9, i64 4, !10, i64 8}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C/C++ TBAA"}
!9 = !{!"int", !7, i64 0}
!10 = !{!"any pointer", !7, i64 0}
!11 = !{!6, !9, i64 4}
!12 = !{!6, !10, i64 8}
!13 = !{!7, !7, i64 0}
!14 = distinct !{!14, !15, !16}
!15 = !{!"llvm.loop.mustprogress"}
!16 = !{!"llvm.loop.unroll.disable"}
!17 = distinct !{!17, !15, !16}
