<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>BreakdownSection</name>
    <message numerus="yes">
        <source>%1 of %Ln ranks, in the order of the map below</source>
        <translation>
            <numerusform>%1 of %Ln rank, in the order of the map below</numerusform>
            <numerusform>%1 of %Ln ranks, in the order of the map below</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks, step %1</source>
        <translation>
            <numerusform>%Ln rank, step %1</numerusform>
            <numerusform>%Ln ranks, step %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks, average per step</source>
        <translation>
            <numerusform>%Ln rank, average per step</numerusform>
            <numerusform>%Ln ranks, average per step</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks</source>
        <translation>
            <numerusform>%Ln rank</numerusform>
            <numerusform>%Ln ranks</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>CallTreePage</name>
    <message numerus="yes">
        <source>%Ln matches: %1, %2</source>
        <translation>
            <numerusform>%Ln match: %1, %2</numerusform>
            <numerusform>%Ln matches: %1, %2</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Cli</name>
    <message numerus="yes">
        <source>Indexed %Ln ranks in %1.</source>
        <translation>
            <numerusform>Indexed %Ln rank in %1.</numerusform>
            <numerusform>Indexed %Ln ranks in %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1: %Ln ranks, %2 events.</source>
        <translation>
            <numerusform>%1: %Ln rank, %2 events.</numerusform>
            <numerusform>%1: %Ln ranks, %2 events.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Indexed %Ln ranks on %1.</source>
        <translation>
            <numerusform>Indexed %Ln rank on %1.</numerusform>
            <numerusform>Indexed %Ln ranks on %1.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>CollectiveStrip</name>
    <message numerus="yes">
        <source>%Ln ranks, by arrival</source>
        <translation>
            <numerusform>%Ln rank</numerusform>
            <numerusform>%Ln ranks, by arrival</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>CommunicationPage</name>
    <message numerus="yes">
        <source>%Ln ranks</source>
        <translation>
            <numerusform>%Ln rank</numerusform>
            <numerusform>%Ln ranks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>the %1 of %Ln ranks that were waited for longest</source>
        <translation>
            <numerusform>the %1 of %Ln rank that was waited for longest</numerusform>
            <numerusform>the %1 of %Ln ranks that were waited for longest</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Dialog</name>
    <message numerus="yes">
        <source>This holds %Ln separate runs. Runs are never merged, so open one; you can then compare it with another.</source>
        <translation>
            <numerusform>This holds %Ln run. Open it; you can then compare it with another.</numerusform>
            <numerusform>This holds %Ln separate runs. Runs are never merged, so open one; you can then compare it with another.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>EfficiencyPage</name>
    <message numerus="yes">
        <source>%1, in %Ln steps</source>
        <translation>
            <numerusform>%1, in %Ln step</numerusform>
            <numerusform>%1, in %Ln steps</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>FindPanel</name>
    <message numerus="yes">
        <source>%Ln matches</source>
        <translation>
            <numerusform>%Ln match</numerusform>
            <numerusform>%Ln matches</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Findings</name>
    <message numerus="yes">
        <source>This holds up %Ln collectives. The worst is %1, which loses %2 on rank %3.</source>
        <translation>
            <numerusform>This holds up %Ln collective. The worst is %1, which loses %2 on rank %3.</numerusform>
            <numerusform>This holds up %Ln collectives. The worst is %1, which loses %2 on rank %3.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>It takes %1 a step on %Ln ranks. The longest pause is %2, on rank %3.</source>
        <translation>
            <numerusform>It takes %1 a step on %Ln rank. The longest pause is %2, on rank %3.</numerusform>
            <numerusform>It takes %1 a step on %Ln ranks. The longest pause is %2, on rank %3.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>FlameGraph</name>
    <message numerus="yes">
        <source>%Ln calls</source>
        <translation>
            <numerusform>%Ln call</numerusform>
            <numerusform>%Ln calls</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Formats</name>
    <message numerus="yes">
        <source>It found %Ln other files:</source>
        <translation>
            <numerusform>It found %Ln other file:</numerusform>
            <numerusform>It found %Ln other files:</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>HtmlPage</name>
    <message numerus="yes">
        <source>%Ln ranks</source>
        <translation>
            <numerusform>%Ln rank</numerusform>
            <numerusform>%Ln ranks</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>PipelineCharts</name>
    <message numerus="yes">
        <source>%1, %Ln workers</source>
        <translation>
            <numerusform>%1, %Ln worker</numerusform>
            <numerusform>%1, %Ln workers</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>RangePanel</name>
    <message numerus="yes">
        <source>From %1 to %2, on %Ln tracks</source>
        <translation>
            <numerusform>From %1 to %2, on %Ln track</numerusform>
            <numerusform>From %1 to %2, on %Ln tracks</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>RankMapSection</name>
    <message numerus="yes">
        <source>%Ln ranks were not captured</source>
        <translation>
            <numerusform>%Ln rank was not captured</numerusform>
            <numerusform>%Ln ranks were not captured</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>RankPeaks</name>
    <message numerus="yes">
        <source>%Ln ranks</source>
        <translation>
            <numerusform>%Ln rank</numerusform>
            <numerusform>%Ln ranks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>the %1 fullest of %Ln ranks</source>
        <translation>
            <numerusform>the %1 fullest of %Ln rank</numerusform>
            <numerusform>the %1 fullest of %Ln ranks</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Roofline</name>
    <message numerus="yes">
        <source>%1 in %Ln calls</source>
        <translation>
            <numerusform>%1 in %Ln call</numerusform>
            <numerusform>%1 in %Ln calls</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Run</name>
    <message numerus="yes">
        <source>This holds %Ln separate runs. Open one of them:</source>
        <translation>
            <numerusform>This holds %Ln run. Open it:</numerusform>
            <numerusform>This holds %Ln separate runs. Open one of them:</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>RunTexts</name>
    <message numerus="yes">
        <source>%Ln ranks</source>
        <translation>
            <numerusform>%Ln rank</numerusform>
            <numerusform>%Ln ranks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln events</source>
        <translation>
            <numerusform>%Ln event</numerusform>
            <numerusform>%Ln events</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln notes on the input</source>
        <translation>
            <numerusform>%Ln note on the input</numerusform>
            <numerusform>%Ln notes on the input</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more kinds of note.</source>
        <translation>
            <numerusform>%Ln more kind of note.</numerusform>
            <numerusform>%Ln more kinds of note.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks could not be read. Rank %1: %2</source>
        <translation>
            <numerusform>%Ln rank could not be read. Rank %1: %2</numerusform>
            <numerusform>%Ln ranks could not be read. Rank %1: %2</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>SlicePanel</name>
    <message numerus="yes">
        <source>The same event on %Ln ranks (%1)</source>
        <translation>
            <numerusform>The same event on %Ln rank (%1)</numerusform>
            <numerusform>The same event on %Ln ranks (%1)</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more are not shown.</source>
        <translation>
            <numerusform>%Ln more is not shown.</numerusform>
            <numerusform>%Ln more are not shown.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>SourceList</name>
    <message numerus="yes">
        <source>%1 in %Ln calls</source>
        <translation>
            <numerusform>%1 in %Ln call</numerusform>
            <numerusform>%1 in %Ln calls</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>SqlPage</name>
    <message numerus="yes">
        <source>Only the first %Ln rows are shown.</source>
        <translation>
            <numerusform>Only %Ln row is shown.</numerusform>
            <numerusform>Only the first %Ln rows are shown.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>StepTraceCard</name>
    <message numerus="yes">
        <source>mean %1 · %2 · %Ln steps</source>
        <translation>
            <numerusform>mean %1 · %2 · %Ln step</numerusform>
            <numerusform>mean %1 · %2 · %Ln steps</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>average of %Ln counted steps · %1</source>
        <translation>
            <numerusform>the %Ln counted step · %1</numerusform>
            <numerusform>average of %Ln counted steps · %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Timeline</name>
    <message numerus="yes">
        <source>%1 (%Ln tracks)</source>
        <translation>
            <numerusform>%1 (%Ln track)</numerusform>
            <numerusform>%1 (%Ln tracks)</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 (%Ln lanes)</source>
        <translation>
            <numerusform>%1 (%Ln lane)</numerusform>
            <numerusform>%1 (%Ln lanes)</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 in %Ln parts, from %2</source>
        <translation>
            <numerusform>%1 in %Ln part, from %2</numerusform>
            <numerusform>%1 in %Ln parts, from %2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Among %Ln events here. Zoom in to tell them apart.</source>
        <translation>
            <numerusform>%Ln event is here.</numerusform>
            <numerusform>Among %Ln events here. Zoom in to tell them apart.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>TimelinePage</name>
    <message numerus="yes">
        <source>%Ln ranks lack it and keep to the wall clock.</source>
        <translation>
            <numerusform>%Ln rank lacks it and keeps to the wall clock.</numerusform>
            <numerusform>%Ln ranks lack it and keep to the wall clock.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Show %Ln hidden tracks</source>
        <translation>
            <numerusform>Show %Ln hidden track</numerusform>
            <numerusform>Show %Ln hidden tracks</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>TreeDiagram</name>
    <message numerus="yes">
        <source>%Ln workers</source>
        <translation>
            <numerusform>%Ln worker</numerusform>
            <numerusform>%Ln workers</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>stepscope::ReportTable</name>
    <message numerus="yes">
        <source>%Ln rows</source>
        <translation>
            <numerusform>%Ln row</numerusform>
            <numerusform>%Ln rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%L1 of %Ln rows</source>
        <translation>
            <numerusform>%L1 of %Ln row</numerusform>
            <numerusform>%L1 of %Ln rows</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>stepscope::ScopeBar</name>
    <message numerus="yes">
        <source>%Ln ranks</source>
        <translation>
            <numerusform>%Ln rank</numerusform>
            <numerusform>%Ln ranks</numerusform>
        </translation>
    </message>
</context>
</TS>
