<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>AllocatorMap</name>
    <message>
        <source>Segments and blocks by address</source>
        <translation>按地址排列的段和块</translation>
    </message>
    <message>
        <source>%1: %2 reserved, %3 free, largest free block %4</source>
        <translation>%1：保留 %2，空闲 %3，最大空闲块 %4</translation>
    </message>
    <message>
        <source>Stream %1</source>
        <translation>流 %1</translation>
    </message>
    <message>
        <source>Pool %1, stream %2</source>
        <translation>内存池 %1，流 %2</translation>
    </message>
    <message>
        <source>%1 in small blocks</source>
        <translation>小块共 %1</translation>
    </message>
    <message>
        <source>%1 of it is free.</source>
        <translation>其中 %1 空闲。</translation>
    </message>
    <message>
        <source>%1 free</source>
        <translation>空闲 %1</translation>
    </message>
</context>
<context>
    <name>Archive</name>
    <message>
        <source>It has more than %1 entries, which is the limit.</source>
        <translation>条目数超过上限 %1。</translation>
    </message>
    <message>
        <source>Cannot unpack the archive: %1</source>
        <translation>无法解压压缩包：%1</translation>
    </message>
    <message>
        <source>The name of a member is not valid in the encoding that it declares.</source>
        <translation>某个成员的名称不符合其声明的编码。</translation>
    </message>
    <message>
        <source>It is cut short, so members may be missing.</source>
        <translation>文件被截断，可能缺少成员。</translation>
    </message>
    <message>
        <source>Its compressed data is cut short or damaged.</source>
        <translation>压缩数据被截断或已损坏。</translation>
    </message>
    <message>
        <source>Archives nest more than %1 deep, which is the limit.</source>
        <translation>压缩包嵌套超过 %1 层，已超出上限。</translation>
    </message>
    <message>
        <source>It was passed over, as it repeats ranks that lie beside it. Open it by itself to see them.</source>
        <translation>它与旁边的 Rank 重复，已跳过。如需查看，请单独打开。</translation>
    </message>
    <message>
        <source>No rank has loaded, so there is nothing to pack.</source>
        <translation>没有已加载的 rank，因此没有可打包的内容。</translation>
    </message>
    <message>
        <source>Cannot write the archive: %1</source>
        <translation>无法写入压缩包：%1</translation>
    </message>
    <message>
        <source>It changed while it was being packed.</source>
        <translation>它在打包过程中发生了变化。</translation>
    </message>
</context>
<context>
    <name>Ascend</name>
    <message>
        <source>A spreadsheet has rounded the timestamps to 15 digits, so their precision is lost. Use the file as the profiler wrote it.</source>
        <translation>电子表格软件已将时间戳舍入为 15 位，精度已丢失。请使用 Profiler 输出的原始文件。</translation>
    </message>
    <message>
        <source>The cluster&apos;s summary lists no rank.</source>
        <translation>集群汇总数据中没有任何 Rank。</translation>
    </message>
    <message>
        <source>The database has no table of events with any rows.</source>
        <translation>数据库中没有含数据的事件表。</translation>
    </message>
</context>
<context>
    <name>BreakdownSection</name>
    <message>
        <source>Where the step goes</source>
        <translation>迭代耗时分解</translation>
    </message>
    <message>
        <source>Step time of each rank</source>
        <translation>各 Rank 的迭代耗时</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Communication, not overlapped</source>
        <translation>通信未掩盖</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Rank %1 has no figures for this</source>
        <translation>Rank %1 没有此项数据</translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln ranks, in the order of the map below</source>
        <translation>
            <numerusform>%Ln 个 Rank 中的 %1 个，顺序同下方热力图</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks, step %1</source>
        <translation>
            <numerusform>%Ln 个 Rank，迭代 %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks, average per step</source>
        <translation>
            <numerusform>%Ln 个 Rank，每迭代平均</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks</source>
        <translation>
            <numerusform>%Ln 个 Rank</numerusform>
        </translation>
    </message>
    <message>
        <source>Each rank appears here as soon as it is imported.</source>
        <translation>每个 Rank 导入完成后即在此显示。</translation>
    </message>
    <message>
        <source>There are no kernels or operators to split the time by.</source>
        <translation>没有可用于分解耗时的 Kernel 或算子。</translation>
    </message>
    <message>
        <source>Rank %1 has no kernels, so its figures are those that the profiler reported.</source>
        <translation>Rank %1 没有 Kernel，所示数值取自 Profiler 的报告。</translation>
    </message>
    <message>
        <source>Rank %1 has no device work, so its host operators stand in as kernels.</source>
        <translation>Rank %1 没有设备侧任务，因此以主机算子代替 Kernel。</translation>
    </message>
    <message>
        <source>On rank %1 the device lags the host. The bar shows the %2 of computing that ran during a step; the tables below list the kernels that it launched, which computed for %3.</source>
        <translation>Rank %1 的设备滞后于主机。柱条显示迭代期间执行的 %2 计算；下表列出该迭代下发的 Kernel，其计算耗时为 %3。</translation>
    </message>
    <message>
        <source>Computing, communication with no computing beside it, and idle time add up to the step. Click a bar to see its rank below.</source>
        <translation>计算、未被计算掩盖的通信和空闲时间相加即为整个迭代。点击柱条可在下方查看该 Rank。</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Rank %1 is idle for %2: %3 is free time between kernels, and %4 lies before the first kernel or after the last.</source>
        <translation>Rank %1 空闲 %2：其中 %3 位于 Kernel 之间，%4 位于第一个 Kernel 之前或最后一个之后。</translation>
    </message>
</context>
<context>
    <name>CallTree</name>
    <message>
        <source>(launch not recorded)</source>
        <translation>（未采集下发）</translation>
    </message>
</context>
<context>
    <name>CallTreePage</name>
    <message>
        <source>Top-down</source>
        <translation>自顶向下</translation>
    </message>
    <message>
        <source>Bottom-up</source>
        <translation>自底向上</translation>
    </message>
    <message>
        <source>Callers lie above their callees. Double-click a bar to zoom in, and the background to see all. Ctrl and the wheel zoom too.</source>
        <translation>调用方位于被调用方上方。双击条块可放大，双击背景可查看全部；也可按住 Ctrl 用滚轮缩放。</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>主机耗时</translation>
    </message>
    <message>
        <source>Launched device time</source>
        <translation>下发的设备耗时</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Threads merged</source>
        <translation>合并线程</translation>
    </message>
    <message>
        <source>Split by thread</source>
        <translation>按线程拆分</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Export SVG</source>
        <translation>导出 SVG</translation>
    </message>
    <message>
        <source>Export stacks</source>
        <translation>导出调用栈</translation>
    </message>
    <message>
        <source>Zoom to the selection</source>
        <translation>缩放到所选内容</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Pan left</source>
        <translation>向左平移</translation>
    </message>
    <message>
        <source>Pan right</source>
        <translation>向右平移</translation>
    </message>
    <message>
        <source>Undo zoom</source>
        <translation>撤销缩放</translation>
    </message>
    <message>
        <source>Show everything</source>
        <translation>显示全部内容</translation>
    </message>
    <message>
        <source>Show the longest call on the timeline</source>
        <translation>在时间线上显示最长的调用</translation>
    </message>
    <message>
        <source>Flame graph as SVG…</source>
        <translation>火焰图（SVG）…</translation>
    </message>
    <message>
        <source>Folded stacks…</source>
        <translation>折叠调用栈…</translation>
    </message>
    <message>
        <source>Tree as CSV…</source>
        <translation>调用树（CSV）…</translation>
    </message>
    <message>
        <source>Red is slower than the baseline and blue faster; figures are changes per step.</source>
        <translation>红色表示比基线慢，蓝色表示比基线快；数值为每迭代的变化量。</translation>
    </message>
    <message>
        <source>The trees overlap in time and are not added up.</source>
        <translation>各棵树在时间上重叠，不作累加。</translation>
    </message>
    <message>
        <source>A dashed bar is the longest call in a parallel region, and adds to no total.</source>
        <translation>虚线条块是并行区域中最长的一次调用，不计入任何总耗时。</translation>
    </message>
    <message>
        <source>No calls start in this step</source>
        <translation>此迭代中没有开始任何调用</translation>
    </message>
    <message>
        <source>Choose another step, or all.</source>
        <translation>请选择其他迭代或全部迭代。</translation>
    </message>
    <message>
        <source>This rank does not record how its calls nest</source>
        <translation>此 Rank 未记录调用的嵌套关系</translation>
    </message>
    <message numerus="yes">
        <source>%Ln matches: %1, %2</source>
        <translation>
            <numerusform>%Ln 个匹配项：%1，%2</numerusform>
        </translation>
    </message>
    <message>
        <source>Folded stacks (*.folded *.txt)</source>
        <translation>折叠调用栈 (*.folded *.txt)</translation>
    </message>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
</context>
<context>
    <name>CallsPanel</name>
    <message>
        <source>Calls by duration</source>
        <translation>调用耗时分布</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>The profile has no single calls of this row.</source>
        <translation>性能数据中没有此行的单次调用记录。</translation>
    </message>
</context>
<context>
    <name>Classes</name>
    <message>
        <source>Matrix products</source>
        <translation>矩阵乘</translation>
    </message>
    <message>
        <source>Convolutions</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Normalisation</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>Elementwise work</source>
        <translation>逐元素运算</translation>
    </message>
    <message>
        <source>Reductions</source>
        <translation>归约</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Other kernels</source>
        <translation>其他 Kernel</translation>
    </message>
</context>
<context>
    <name>Cli</name>
    <message>
        <source>Importing: %1 of %2</source>
        <translation>正在导入：%1 / %2</translation>
    </message>
    <message>
        <source>error: rank %1: %2</source>
        <translation>错误：Rank %1：%2</translation>
    </message>
    <message>
        <source> (count %1, first at byte %2)</source>
        <translation>（共 %1 次，首次位于第 %2 字节）</translation>
    </message>
    <message>
        <source>warning: rank %1: %2: %3%4</source>
        <translation>警告：Rank %1：%2：%3%4</translation>
    </message>
    <message>
        <source>warning: the report &quot;notes&quot; lists all %1 notes.</source>
        <translation>警告：报表“notes”列出了全部 %1 条说明。</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>There is no column &quot;%1&quot;. The columns are: %2.</source>
        <translation>没有“%1”列。可用的列：%2。</translation>
    </message>
    <message>
        <source>Give either a PATH or --demo.</source>
        <translation>请指定 PATH 或 --demo 二者之一。</translation>
    </message>
    <message>
        <source>There is no rank %1. The report &quot;ranks&quot; lists those that there are.</source>
        <translation>没有 Rank %1。报表“ranks”列出了现有的 Rank。</translation>
    </message>
    <message>
        <source>No rank could be read.</source>
        <translation>所有 Rank 均无法读取。</translation>
    </message>
    <message>
        <source>There is no step %1. The steps are: %2.</source>
        <translation>没有迭代 %1。现有的迭代：%2。</translation>
    </message>
    <message>
        <source>Cannot write the output: %1</source>
        <translation>无法写入输出：%1</translation>
    </message>
    <message>
        <source>within the noise</source>
        <translation>在波动范围内</translation>
    </message>
    <message>
        <source>Mean step</source>
        <translation>平均迭代耗时</translation>
    </message>
    <message>
        <source>--fail-above needs step times on both sides.</source>
        <translation>--fail-above 要求比对双方都有迭代耗时。</translation>
    </message>
    <message>
        <source>The median step is %1 slower, which is above %2%.</source>
        <translation>迭代耗时中位数变慢 %1，超过了 %2%。</translation>
    </message>
    <message>
        <source>Say what to compare with: --baseline, --baseline-rank or --baseline-step.</source>
        <translation>请指定比对对象：--baseline、--baseline-rank 或 --baseline-step。</translation>
    </message>
    <message>
        <source>--fail-above takes a percentage of 0 or more.</source>
        <translation>--fail-above 应为不小于 0 的百分数。</translation>
    </message>
    <message>
        <source>No rank of the baseline could be read.</source>
        <translation>基线的所有 Rank 均无法读取。</translation>
    </message>
    <message>
        <source>The first %1 of %2 operators; --limit shows more:</source>
        <translation>%2 个算子中的前 %1 个；用 --limit 可显示更多：</translation>
    </message>
    <message>
        <source>--shard takes I/N, with I from 0 to N - 1.</source>
        <translation>--shard 的格式应为 I/N，其中 I 取 0 至 N - 1。</translation>
    </message>
    <message>
        <source>Taking shard %1/%2 from %3.</source>
        <translation>根据 %3 处理分片 %1/%2。</translation>
    </message>
    <message numerus="yes">
        <source>Indexed %Ln ranks in %1.</source>
        <translation>
            <numerusform>已在 %1 中为 %Ln 个 Rank 建立索引。</numerusform>
        </translation>
    </message>
    <message>
        <source>Give a PATH and a QUERY.</source>
        <translation>请指定 PATH 和 QUERY。</translation>
    </message>
    <message>
        <source>error: %1</source>
        <translation>错误：%1</translation>
    </message>
    <message>
        <source>A query takes no --step. Use a WHERE clause.</source>
        <translation>查询不接受 --step，请使用 WHERE 子句。</translation>
    </message>
    <message numerus="yes">
        <source>%1: %Ln ranks, %2 events.</source>
        <translation>
            <numerusform>%1：%Ln 个 Rank，%2 个事件。</numerusform>
        </translation>
    </message>
    <message>
        <source>All figures are made up.</source>
        <translation>所有数值均为虚构。</translation>
    </message>
    <message>
        <source>Not checked:</source>
        <translation>未检查：</translation>
    </message>
    <message>
        <source>The mean step of each rank:</source>
        <translation>各 Rank 的平均迭代耗时：</translation>
    </message>
    <message>
        <source>The column %1 is true or false, and never &quot;%2&quot;.</source>
        <translation>列 %1 的值只能是 true 或 false，不会是“%2”。</translation>
    </message>
    <message>
        <source>The column %1 holds numbers, and &quot;%2&quot; is none.</source>
        <translation>列 %1 的值是数字，而“%2”不是数字。</translation>
    </message>
    <message>
        <source>warning: %1</source>
        <translation>警告：%1</translation>
    </message>
    <message>
        <source>The mean step takes %1: %2 computing, %3 communication not overlapped, %4 idle.</source>
        <translation>平均每个迭代耗时 %1：计算 %2，未掩盖通信 %3，空闲 %4。</translation>
    </message>
    <message>
        <source>The mean step takes %1.</source>
        <translation>平均每个迭代耗时 %1。</translation>
    </message>
    <message>
        <source>The step after each fix, in the best order:</source>
        <translation>按最佳顺序逐项修复后的迭代耗时：</translation>
    </message>
    <message>
        <source>The memory of each device:</source>
        <translation>各设备的内存：</translation>
    </message>
    <message>
        <source>--where takes KEY=VALUE, or a comparison of a column of numbers such as KEY&gt;5ms, and not &quot;%1&quot;.</source>
        <translation>--where 需要 KEY=VALUE，或对数值列的比较（如 KEY&gt;5ms），而不是“%1”。</translation>
    </message>
    <message>
        <source>Add --copy-program to copy this build into your cache folder there.</source>
        <translation>加上 --copy-program 可将此构建复制到你在该主机上的缓存文件夹。</translation>
    </message>
    <message>
        <source>Copy this build into your cache folder there? [y/N]</source>
        <translation>将此构建复制到你在该主机上的缓存文件夹吗？[y/N]</translation>
    </message>
    <message>
        <source>--shard is for a run on this host. Run the shards there.</source>
        <translation>--shard 只适用于本机上的运行。请在该主机上运行各分片。</translation>
    </message>
    <message numerus="yes">
        <source>Indexed %Ln ranks on %1.</source>
        <translation>
            <numerusform>已在 %1 上为 %Ln 个 rank 建立索引。</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>CollectiveStrip</name>
    <message>
        <source>The collective on all its ranks</source>
        <translation>该集合通信在各 Rank 上的情况</translation>
    </message>
    <message>
        <source>Took %1; how much of that was waiting is not known.</source>
        <translation>耗时 %1；其中的等待时间未知。</translation>
    </message>
    <message>
        <source>Started %1 after the first, waited %2 and transferred for %3.</source>
        <translation>比最早者晚 %1 开始，等待 %2，传输 %3。</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>waits %1</source>
        <translation>等待 %1</translation>
    </message>
    <message>
        <source>sends, %1</source>
        <translation>发送，%1</translation>
    </message>
    <message>
        <source>receives, %1</source>
        <translation>接收，%1</translation>
    </message>
    <message>
        <source>transfer %1</source>
        <translation>传输 %1</translation>
    </message>
    <message>
        <source>arrives %1 after the first</source>
        <translation>比最早者晚 %1 到达</translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks, by arrival</source>
        <translation>
            <numerusform>%Ln 个 Rank，按到达顺序</numerusform>
        </translation>
    </message>
    <message>
        <source>Not captured</source>
        <translation>未采集</translation>
    </message>
</context>
<context>
    <name>CommunicationPage</name>
    <message>
        <source>Bandwidth by message size</source>
        <translation>各消息大小的带宽</translation>
    </message>
    <message>
        <source>No message sizes were recorded. Use record_shapes=True, or on Ascend profiler level 1.</source>
        <translation>未采集消息大小。请使用 record_shapes=True，昇腾上请使用 Level1 采集等级。</translation>
    </message>
    <message>
        <source>Waiting by rank</source>
        <translation>各 Rank 的等待</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>通信域</translation>
    </message>
    <message>
        <source>Waiting and transfer by rank</source>
        <translation>各 Rank 的等待与传输</translation>
    </message>
    <message>
        <source>Who waits for whom</source>
        <translation>谁在等谁</translation>
    </message>
    <message>
        <source>A collective ends on all members at once, so the rank with the least waiting is the slow one.</source>
        <translation>集合通信在所有成员上同时结束，因此等待最少的 Rank 就是慢卡。</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>通信域</translation>
    </message>
    <message>
        <source>Go to the send</source>
        <translation>转到发送端</translation>
    </message>
    <message>
        <source>Go to its receive</source>
        <translation>转到接收端</translation>
    </message>
    <message>
        <source>Show on the timeline</source>
        <translation>在时间线上显示</translation>
    </message>
    <message>
        <source>This run recorded no communication.</source>
        <translation>此运行记录未采集到通信。</translation>
    </message>
    <message>
        <source>All groups</source>
        <translation>全部通信域</translation>
    </message>
    <message>
        <source>Telling waiting from transfer takes at least two ranks of a group.</source>
        <translation>区分等待与传输至少需要同一通信域中的两个 Rank。</translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks</source>
        <translation>
            <numerusform>%Ln 个 Rank</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>the %1 of %Ln ranks that were waited for longest</source>
        <translation>
            <numerusform>%Ln 个 Rank 中被等待最久的 %1 个</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, step %2</source>
        <translation>%1，迭代 %2</translation>
    </message>
    <message>
        <source>%1, all steps</source>
        <translation>%1，全部迭代</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Waiting in collectives</source>
        <translation>集合通信中的等待</translation>
    </message>
    <message>
        <source>Waiting in sends and receives</source>
        <translation>发送和接收中的等待</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>The group has only this member.</source>
        <translation>该通信域只有这一个成员。</translation>
    </message>
    <message>
        <source>No other member was captured, so its waiting is not known.</source>
        <translation>未采集其他成员，因此等待时间未知。</translation>
    </message>
    <message>
        <source>Rank %1, which was not captured, came last. The captured members waited %2 for it on average.</source>
        <translation>未采集的 Rank %1 最后到达，已采集的成员平均等待它 %2。</translation>
    </message>
    <message>
        <source>Rank %1 took the least time and the others %2 more on average, although rank %3 started last.</source>
        <translation>Rank %1 耗时最短，其他 Rank 平均多用 %2，但最后开始的是 Rank %3。</translation>
    </message>
    <message>
        <source>Rank %1 came last, which cost the other rank %2.</source>
        <translation>Rank %1 最后到达，使另一个 Rank 多用 %2。</translation>
    </message>
    <message>
        <source>Rank %1 came last, which cost each of the others %2 on average.</source>
        <translation>Rank %1 最后到达，使其他 Rank 平均各多用 %2。</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>In collectives the others waited longest for rank %1: %2, as a mean over the members of each.</source>
        <translation>在集合通信中，其他 Rank 等待 Rank %1 最久：%2，按每次通信的成员取平均。</translation>
    </message>
    <message>
        <source>In collectives the others waited longest for rank %1, which was not captured: %2, as a mean over the members of each.</source>
        <translation>在集合通信中，其他 Rank 等待未采集的 Rank %1 最久：%2，按每次通信的成员取平均。</translation>
    </message>
</context>
<context>
    <name>Compare</name>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Communication, not overlapped</source>
        <translation>通信未掩盖</translation>
    </message>
    <message>
        <source>--%1 takes a number, and not &quot;%2&quot;.</source>
        <translation>--%1 应为数字，而不是“%2”。</translation>
    </message>
    <message>
        <source>There is no rank %1 to compare with.</source>
        <translation>没有可供比对的 Rank %1。</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>There is no step %1 to compare with.</source>
        <translation>没有可供比对的迭代 %1。</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>The largest gain is in %1, from %2 to %3 a step.</source>
        <translation>提升最大的是 %1，每迭代从 %2 降至 %3。</translation>
    </message>
    <message>
        <source>The largest slowdown is in %1, from %2 to %3 a step.</source>
        <translation>劣化最大的是 %1，每迭代从 %2 增至 %3。</translation>
    </message>
    <message>
        <source>There are no step times to compare with those of %1.</source>
        <translation>没有可与 %1 比对的迭代耗时。</translation>
    </message>
    <message>
        <source>The median step takes %1, as in %2.</source>
        <translation>迭代耗时中位数为 %1，与 %2 相同。</translation>
    </message>
    <message>
        <source>The median step differs from that of %3 by %1 (%2), which is within the noise.</source>
        <translation>迭代耗时中位数与 %3 相差 %1（%2），在波动范围内。</translation>
    </message>
    <message>
        <source>The median step is %1 (%2) slower than in %3.</source>
        <translation>迭代耗时中位数比 %3 慢 %1（%2）。</translation>
    </message>
    <message>
        <source>The median step is %1 (%2) faster than in %3.</source>
        <translation>迭代耗时中位数比 %3 快 %1（%2）。</translation>
    </message>
    <message>
        <source>Operators added: %1; removed: %2.</source>
        <translation>新增算子：%1；移除算子：%2。</translation>
    </message>
    <message>
        <source>With fewer than three steps, a change cannot be told from noise.</source>
        <translation>迭代少于三个时，无法区分变化与波动。</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Slower: %1, %2 a step against %3.</source>
        <translation>变慢：%1，每次迭代 %2，基线为 %3。</translation>
    </message>
    <message>
        <source>Faster: %1, %2 a step against %3.</source>
        <translation>变快：%1，每次迭代 %2，基线为 %3。</translation>
    </message>
    <message>
        <source>%1 layers take %2 against %3.</source>
        <translation>%1 层耗时 %2，基线为 %3。</translation>
    </message>
    <message>
        <source>It ran on %1, and the baseline on %2.</source>
        <translation>本次运行使用 %1，基线使用 %2。</translation>
    </message>
    <message>
        <source>The steps are uneven: the mean step goes from %1 to %2.</source>
        <translation>各迭代耗时不均：平均迭代从 %1 变为 %2。</translation>
    </message>
</context>
<context>
    <name>ComparisonSection</name>
    <message>
        <source>Comparison</source>
        <translation>性能比对</translation>
    </message>
    <message>
        <source>Changes by operator</source>
        <translation>各算子的变化</translation>
    </message>
    <message>
        <source>Neither side has operators.</source>
        <translation>比对双方都没有算子。</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Stop comparing</source>
        <translation>停止比对</translation>
    </message>
    <message>
        <source>%1 against %2</source>
        <translation>%1 对比 %2</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在比对…</translation>
    </message>
    <message>
        <source>Mean step</source>
        <translation>平均迭代耗时</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Current</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>within the noise</source>
        <translation>在波动范围内</translation>
    </message>
    <message>
        <source>Export as a web page</source>
        <translation>导出为网页</translation>
    </message>
</context>
<context>
    <name>CpuSection</name>
    <message>
        <source>CPU use</source>
        <translation>CPU 利用率</translation>
    </message>
    <message>
        <source>For the host, 100% is the whole machine. For operators it is one core, summed over their workers. Click an operator in the tree to chart it.</source>
        <translation>对主机而言，100% 指整机；对算子而言，100% 指一个核，并按其工作线程累加。单击树中的算子可绘制其曲线。</translation>
    </message>
    <message>
        <source>First batch</source>
        <translation>起始批次</translation>
    </message>
    <message>
        <source>Last batch</source>
        <translation>结束批次</translation>
    </message>
    <message>
        <source>Batches count from 1. Batch 0 is the time before the first.</source>
        <translation>批次从 1 开始计数，批次 0 指第一个批次之前的时间。</translation>
    </message>
    <message>
        <source>The queue file has no timestamps to filter by.</source>
        <translation>队列文件中没有可用于筛选的时间戳。</translation>
    </message>
</context>
<context>
    <name>CriticalPathPage</name>
    <message>
        <source>On the path</source>
        <translation>路径上的工作</translation>
    </message>
    <message>
        <source>The chain of work through threads, streams and ranks that sets the step&apos;s length. Only work on it shortens the step.</source>
        <translation>贯穿线程、Stream 和 Rank、决定迭代时长的工作链。只有缩短路径上的工作才能缩短迭代。</translation>
    </message>
    <message>
        <source>Show on the timeline</source>
        <translation>在时间线上显示</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Table as CSV…</source>
        <translation>表格（CSV）…</translation>
    </message>
    <message>
        <source>The path follows once all ranks have loaded.</source>
        <translation>所有 Rank 加载完成后显示路径。</translation>
    </message>
    <message>
        <source>There are no steps with kernels or operators to replay.</source>
        <translation>没有包含 Kernel 或算子的迭代可供回放。</translation>
    </message>
    <message>
        <source>%1 is %2 of the path</source>
        <translation>%1占路径的 %2</translation>
    </message>
    <message>
        <source>%1, led by %2 with %3</source>
        <translation>%1，其中 %2 最长，为 %3</translation>
    </message>
    <message>
        <source>Recorded</source>
        <translation>记录值</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>The step would take %1: %2 (%3) less</source>
        <translation>迭代将耗时 %1：减少 %2（%3）</translation>
    </message>
    <message>
        <source>The step would take %1: %2 (%3) more</source>
        <translation>迭代将耗时 %1：增加 %2（%3）</translation>
    </message>
    <message>
        <source>The step would still take %1</source>
        <translation>迭代仍将耗时 %1</translation>
    </message>
    <message>
        <source>What limits it then: %1.</source>
        <translation>届时的限制因素：%1。</translation>
    </message>
    <message>
        <source>The replay of the unchanged step takes %1, and the recorded step %2.</source>
        <translation>未作改动的回放耗时 %1，记录的迭代耗时 %2。</translation>
    </message>
    <message>
        <source>as predicted, in one step</source>
        <translation>预测值，单次迭代</translation>
    </message>
    <message>
        <source>in one step</source>
        <translation>单次迭代</translation>
    </message>
    <message>
        <source>The critical path by kind</source>
        <translation>按类别划分的关键路径</translation>
    </message>
</context>
<context>
    <name>Demo</name>
    <message>
        <source>Demo</source>
        <translation>演示</translation>
    </message>
</context>
<context>
    <name>DetailsPane</name>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Slice</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>区间</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配项</translation>
    </message>
    <message>
        <source>Marks</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Marks (%1)</source>
        <translation>标记（%1）</translation>
    </message>
</context>
<context>
    <name>Dialog</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Profiles and archives</source>
        <translation>性能数据和压缩包</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>Choose a run</source>
        <translation>选择运行记录</translation>
    </message>
    <message numerus="yes">
        <source>This holds %Ln separate runs. Runs are never merged, so open one; you can then compare it with another.</source>
        <translation>
            <numerusform>此处有 %Ln 份各自独立的运行记录。运行记录不会合并，请先打开一份，之后可与另一份比对。</numerusform>
        </translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行记录</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Notes on the input</source>
        <translation>输入数据说明</translation>
    </message>
    <message>
        <source>Nothing had to be repaired or skipped.</source>
        <translation>没有需要修复或跳过的内容。</translation>
    </message>
    <message>
        <source>Index cache</source>
        <translation>索引缓存</translation>
    </message>
    <message>
        <source>Each profile is indexed once, so that it opens quickly afterwards. Clearing the cache keeps the open run, and never touches profiles, marks or saved queries.</source>
        <translation>每份性能数据只建立一次索引，之后即可快速打开。清除缓存会保留当前打开的运行记录，且不会改动性能数据、标记和已保存的查询。</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在统计…</translation>
    </message>
    <message>
        <source>It takes %1.</source>
        <translation>占用 %1。</translation>
    </message>
    <message>
        <source>Clear the cache</source>
        <translation>清除缓存</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
    <message>
        <source>These are the keys of the page now shown. Single letters act while its picture has the focus. In a table, Space opens a row and Enter shows it on the timeline.</source>
        <translation>以下是当前页面的快捷键。单字母键在图形获得焦点时生效。在表格中，按空格键展开行，按 Enter 键在时间线上显示该行。</translation>
    </message>
    <message>
        <source>Type a command</source>
        <translation>输入命令</translation>
    </message>
    <message>
        <source>Stepscope %1</source>
        <translation>Stepscope %1</translation>
    </message>
    <message>
        <source>A viewer for the profiles of training jobs.</source>
        <translation>训练任务性能数据查看器。</translation>
    </message>
    <message>
        <source>Its sources are under the Apache License 2.0. This program uses Qt %1 and Qt Charts, which puts it under the GNU General Public License 3.</source>
        <translation>源代码采用 Apache License 2.0。本程序使用 Qt %1 和 Qt Charts，因此适用 GNU General Public License 3。</translation>
    </message>
    <message>
        <source>The run is read where it lies, through your own ssh and its configuration.</source>
        <translation>通过你自己的 ssh 及其配置，就地读取该运行。</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Path there</source>
        <translation>该主机上的路径</translation>
    </message>
    <message>
        <source>Index folder there</source>
        <translation>该主机上的索引文件夹</translation>
    </message>
    <message>
        <source>Optional: one that a batch job has filled</source>
        <translation>可选：由批处理作业生成的文件夹</translation>
    </message>
    <message>
        <source>Copy Stepscope to the host?</source>
        <translation>将 Stepscope 复制到该主机？</translation>
    </message>
    <message>
        <source>This copies the matching build into ~/.cache/stepscope there. It needs no root, and changes nothing else.</source>
        <translation>这会把匹配的构建复制到该主机的 ~/.cache/stepscope。无需 root，也不改动其他内容。</translation>
    </message>
    <message>
        <source>Copy and open</source>
        <translation>复制并打开</translation>
    </message>
    <message>
        <source>ssh asks</source>
        <translation>ssh 询问</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
</context>
<context>
    <name>Efficiency</name>
    <message>
        <source>%1 of the steps&apos; computing has an operator, and %2 has FLOPs or bytes.</source>
        <translation>迭代的计算时间中，%1 可归属到算子，%2 有 FLOPs 或字节数。</translation>
    </message>
</context>
<context>
    <name>EfficiencyPage</name>
    <message>
        <source>Operators as CSV…</source>
        <translation>算子导出为 CSV…</translation>
    </message>
    <message>
        <source>Modules as CSV…</source>
        <translation>模块导出为 CSV…</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>A point for each operator and shape, with an area in proportion to its time. The further below its roof, the more there is to win.</source>
        <translation>每个点代表一种算子和形状，面积与耗时成正比。离上限越远，可优化的空间越大。</translation>
    </message>
    <message>
        <source>Enter peaks…</source>
        <translation>输入峰值…</translation>
    </message>
    <message>
        <source>Operators by shape</source>
        <translation>按形状列出的算子</translation>
    </message>
    <message>
        <source>Time to win</source>
        <translation>可节省时间</translation>
    </message>
    <message>
        <source>Each operator&apos;s device time, less the least that the device&apos;s peaks allow. Double-click a row to see its longest kernel on the timeline.</source>
        <translation>各算子的设备耗时减去设备峰值所允许的最短时间。双击一行可在时间线上查看其最长的 Kernel。</translation>
    </message>
    <message>
        <source>Show the calls</source>
        <translation>查看调用</translation>
    </message>
    <message>
        <source>Device time by class and phase</source>
        <translation>按类别和阶段划分的设备耗时</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>No kernel was launched within a module or annotation. %1</source>
        <translation>没有 Kernel 是在模块或标注内下发的。%1</translation>
    </message>
    <message>
        <source>Grouping</source>
        <translation>分组方式</translation>
    </message>
    <message>
        <source>By module</source>
        <translation>按模块</translation>
    </message>
    <message>
        <source>By line of Python</source>
        <translation>按 Python 代码行</translation>
    </message>
    <message>
        <source>This rank has no device work in its steps.</source>
        <translation>此 Rank 的迭代中没有设备任务。</translation>
    </message>
    <message>
        <source>the device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>The step uses %1 of the FLOPs of %2, at %3 TFLOP/s</source>
        <translation>迭代使用了 %2 算力的 %1，即 %3 TFLOP/s</translation>
    </message>
    <message>
        <source>The step does %1 TFLOP/s on %2</source>
        <translation>迭代在 %2 上达到 %1 TFLOP/s</translation>
    </message>
    <message>
        <source>Where the time of %1 goes</source>
        <translation>%1 的时间去向</translation>
    </message>
    <message>
        <source>Some of its peaks are not known. Enter them to rate all work.</source>
        <translation>部分峰值未知。输入峰值后即可评估全部任务。</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message numerus="yes">
        <source>%1, in %Ln steps</source>
        <translation>
            <numerusform>%1，共 %Ln 次迭代</numerusform>
        </translation>
    </message>
    <message>
        <source>Forward and other</source>
        <translation>前向及其他</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>A step</source>
        <translation>单次迭代</translation>
    </message>
</context>
<context>
    <name>Error</name>
    <message>
        <source>%1, at byte %2: %3</source>
        <translation>%1，第 %2 字节：%3</translation>
    </message>
    <message>
        <source>There is not enough memory within the limit of %1 MiB that ulimit sets.</source>
        <translation>在 ulimit 设定的 %1 MiB 上限内，内存不足。</translation>
    </message>
    <message>
        <source>There is not enough memory. Choose fewer ranks or steps.</source>
        <translation>内存不足。请减少所选的 Rank 或迭代。</translation>
    </message>
</context>
<context>
    <name>Evidence</name>
    <message>
        <source>Stepscope exported this trace, so it is left out of the run beside it.</source>
        <translation>此 Trace 由 Stepscope 导出，因此未计入旁边的运行。</translation>
    </message>
    <message>
        <source>This trace is no rank of the run beside it, so it is in no figure. The timeline shows it under Other traces.</source>
        <translation>此 Trace 不是旁边运行记录的 Rank，因此不计入任何数值。可在时间线的“其他 Trace”中查看。</translation>
    </message>
</context>
<context>
    <name>Export</name>
    <message>
        <source>The picture is empty or too large.</source>
        <translation>图片为空或过大。</translation>
    </message>
    <message>
        <source>PNG image (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>SVG drawing (*.svg)</source>
        <translation>SVG 矢量图 (*.svg)</translation>
    </message>
    <message>
        <source>Web page (*.html)</source>
        <translation>网页 (*.html)</translation>
    </message>
    <message>
        <source>CSV table (*.csv)</source>
        <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
        <source>Cannot make the folder: %1.</source>
        <translation>无法创建目录：%1。</translation>
    </message>
    <message>
        <source>Archive (*.tar.zst)</source>
        <translation>压缩包 (*.tar.zst)</translation>
    </message>
</context>
<context>
    <name>ExportTrace</name>
    <message>
        <source>The ends of the time range must be numbers.</source>
        <translation>时间区间的起止点必须是数字。</translation>
    </message>
    <message>
        <source>The time range must end after it begins.</source>
        <translation>时间区间的终点必须晚于起点。</translation>
    </message>
    <message>
        <source>The time range lies outside the run, which lasts %1 ms.</source>
        <translation>时间区间超出了运行记录的范围，其时长为 %1 ms。</translation>
    </message>
    <message>
        <source>The time range lies outside step %1.</source>
        <translation>时间区间不在迭代 %1 之内。</translation>
    </message>
</context>
<context>
    <name>File</name>
    <message>
        <source>Cannot write the file: %1.</source>
        <translation>无法写入文件：%1。</translation>
    </message>
    <message>
        <source>Cannot read the file: %1.</source>
        <translation>无法读取文件：%1。</translation>
    </message>
    <message>
        <source>Its compressed data is cut short or damaged.</source>
        <translation>压缩数据被截断或已损坏。</translation>
    </message>
</context>
<context>
    <name>FindPanel</name>
    <message>
        <source>Matches</source>
        <translation>匹配项</translation>
    </message>
    <message>
        <source>No event&apos;s name matches.</source>
        <translation>没有名称匹配的事件。</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配项</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配项</translation>
    </message>
    <message>
        <source>Find by regular expression</source>
        <translation>按正则表达式查找</translation>
    </message>
    <message>
        <source>The first %1 of %2 matches are listed. Next and previous reach them all.</source>
        <translation>已列出 %2 个匹配项中的前 %1 个。用“上一个”和“下一个”可遍历全部。</translation>
    </message>
    <message>
        <source>No matches</source>
        <translation>无匹配项</translation>
    </message>
    <message numerus="yes">
        <source>%Ln matches</source>
        <translation>
            <numerusform>%Ln 个匹配项</numerusform>
        </translation>
    </message>
    <message>
        <source>Match %1 of %2</source>
        <translation>第 %1 个匹配项，共 %2 个</translation>
    </message>
</context>
<context>
    <name>Findin</name>
    <message>
        <source>The capture marks no steps, so all of it counts as one.</source>
        <translation>采集中没有步骤标记，因此整体算作一个步骤。</translation>
    </message>
</context>
<context>
    <name>Findings</name>
    <message>
        <source>Raise num_parallel_workers of the slowest dataset operator, or do less work per sample.</source>
        <translation>增大最慢的数据处理算子的 num_parallel_workers，或减少每个样本的处理量。</translation>
    </message>
    <message>
        <source>Raise the DataLoader&apos;s num_workers, set pin_memory and persistent_workers, or do less work per sample.</source>
        <translation>增大 DataLoader 的 num_workers，开启 pin_memory 和 persistent_workers，或减少每个样本的处理量。</translation>
    </message>
    <message>
        <source>Launch fewer and larger kernels: use a larger batch, torch.compile, CUDA graphs or a fused optimizer.</source>
        <translation>下发更少、更大的 Kernel：使用更大的批次、torch.compile、CUDA Graph 或融合优化器。</translation>
    </message>
    <message>
        <source>Launch fewer and larger kernels, with a larger batch or torch_npu&apos;s fused operators, and try TASK_QUEUE_ENABLE=2 and CPU_AFFINITY_CONF=1.</source>
        <translation>使用更大的批次或 torch_npu 的融合算子，以下发更少、更大的 Kernel，并尝试 TASK_QUEUE_ENABLE=2 和 CPU_AFFINITY_CONF=1。</translation>
    </message>
    <message>
        <source>Compile the step with mindspore.jit or graph mode, or use a larger batch.</source>
        <translation>用 mindspore.jit 或图模式编译迭代，或使用更大的批次。</translation>
    </message>
    <message>
        <source>Launch fewer and larger kernels, for example with a larger batch.</source>
        <translation>下发更少、更大的 Kernel，例如使用更大的批次。</translation>
    </message>
    <message>
        <source>Keep asnumpy(), item() and printing of tensors out of the step, or do them once every few steps.</source>
        <translation>避免在迭代中调用 asnumpy()、item() 或打印张量，或每隔若干迭代才执行一次。</translation>
    </message>
    <message>
        <source>Keep item(), cpu() and branches on tensor values out of the step, and copy from pinned memory with non_blocking=True.</source>
        <translation>避免在迭代中调用 item()、cpu() 或按张量值分支，并以 non_blocking=True 从锁页内存拷贝。</translation>
    </message>
    <message>
        <source>Use smaller comm_fusion groups so that reduction starts during backward, or accumulate gradients.</source>
        <translation>使用更小的 comm_fusion 分组，使梯度聚合在反向期间就开始，或使用梯度累积。</translation>
    </message>
    <message>
        <source>Messages this small are bound by latency: merge them with comm_fusion.</source>
        <translation>这么小的消息受时延限制：请用 comm_fusion 将其融合。</translation>
    </message>
    <message>
        <source>Messages this small are bound by latency: flatten the tensors into a few large ones, as DistributedDataParallel&apos;s buckets do.</source>
        <translation>这么小的消息受时延限制：请像 DistributedDataParallel 的分桶那样，把张量合并成少数几个大张量。</translation>
    </message>
    <message>
        <source>Test this pair with nccl-tests, look at the route with NCCL_DEBUG=INFO, and check the port and cable.</source>
        <translation>用 nccl-tests 测试这两张卡，用 NCCL_DEBUG=INFO 查看路由，并检查端口和线缆。</translation>
    </message>
    <message>
        <source>Test this pair with hccl_test, and check the port and cable with hccn_tool and npu-smi.</source>
        <translation>用 hccl_test 测试这两张卡，并用 hccn_tool 和 npu-smi 检查端口和线缆。</translation>
    </message>
    <message>
        <source>Give some of this stage&apos;s cells another pipeline_stage.</source>
        <translation>为此 Stage 的部分 Cell 指定其他 pipeline_stage。</translation>
    </message>
    <message>
        <source>Move layers from this stage to the lighter ones, counting the embedding and the loss as layers too.</source>
        <translation>把此 Stage 的部分层移到负载较轻的 Stage，Embedding 和 Loss 也应按层计入。</translation>
    </message>
    <message>
        <source>Look for tensors that a list, cache or callback keeps from each step, and store asnumpy() of them instead.</source>
        <translation>检查列表、缓存或回调是否在每个迭代都保留张量，并改为保存其 asnumpy() 的结果。</translation>
    </message>
    <message>
        <source>Look for tensors that a list, cache or running total keeps from each step, and store item() or detach().cpu() of them instead.</source>
        <translation>检查列表、缓存或累加值是否在每个迭代都保留张量，并改为保存其 item() 或 detach().cpu() 的结果。</translation>
    </message>
    <message>
        <source>Put the model and its inputs in torch.channels_last, so that kernels need not convert them.</source>
        <translation>将模型及其输入设为 torch.channels_last，使 Kernel 无需转换格式。</translation>
    </message>
    <message>
        <source>Keep neighbouring operators in one data type, and try torch.npu.config.allow_internal_format = False.</source>
        <translation>让相邻算子使用同一数据类型，并尝试 torch.npu.config.allow_internal_format = False。</translation>
    </message>
    <message>
        <source>Keep neighbouring operators in one data type and format.</source>
        <translation>让相邻算子使用同一数据类型和格式。</translation>
    </message>
    <message>
        <source>It takes four steps or more. Profile with schedule(active=4) or more, and call the profiler&apos;s step() after each.</source>
        <translation>至少需要四个迭代。请以 schedule(active=4) 或更大的值采集，并在每个迭代后调用 Profiler 的 step()。</translation>
    </message>
    <message>
        <source>It takes four steps or more. Profile with torch_npu.profiler.schedule(active=4) or more, and call the profiler&apos;s step() after each.</source>
        <translation>至少需要四个迭代。请以 torch_npu.profiler.schedule(active=4) 或更大的值采集，并在每个迭代后调用 Profiler 的 step()。</translation>
    </message>
    <message>
        <source>It takes a profile that marks four steps or more.</source>
        <translation>需要至少标出四个迭代的性能数据。</translation>
    </message>
    <message>
        <source>The data queues were not recorded. Profile with data_process=True.</source>
        <translation>未采集数据准备的队列。请以 data_process=True 采集。</translation>
    </message>
    <message>
        <source>No DataLoader call was recorded. Profile with ProfilerActivity.CPU, and fetch batches from a DataLoader inside the profiled steps.</source>
        <translation>未采集到 DataLoader 调用。请以 ProfilerActivity.CPU 采集，并在被采集的迭代内从 DataLoader 取数据。</translation>
    </message>
    <message>
        <source>No DataLoader call was recorded. Profile with ProfilerActivity.CPU, and keep trace_view.json.</source>
        <translation>未采集到 DataLoader 调用。请以 ProfilerActivity.CPU 采集，并保留 trace_view.json。</translation>
    </message>
    <message>
        <source>This kind of profile does not mark the loading of data.</source>
        <translation>此类性能数据不标出数据加载。</translation>
    </message>
    <message>
        <source>No device work with its launches was recorded. If the job uses a GPU, profile with both ProfilerActivity.CPU and ProfilerActivity.CUDA.</source>
        <translation>未采集到设备侧任务及其下发。如果任务使用 GPU，请同时以 ProfilerActivity.CPU 和 ProfilerActivity.CUDA 采集。</translation>
    </message>
    <message>
        <source>Kernel launches were not recorded. Profile with both ProfilerActivity.CPU and ProfilerActivity.NPU, and keep trace_view.json.</source>
        <translation>未采集 Kernel 下发。请同时以 ProfilerActivity.CPU 和 ProfilerActivity.NPU 采集，并保留 trace_view.json。</translation>
    </message>
    <message>
        <source>Kernel launches were not recorded. Profile with both ProfilerActivity.CPU and ProfilerActivity.NPU.</source>
        <translation>未采集 Kernel 下发。请同时以 ProfilerActivity.CPU 和 ProfilerActivity.NPU 采集。</translation>
    </message>
    <message>
        <source>This kind of profile does not tie device work to its launches.</source>
        <translation>此类性能数据不关联设备侧任务与其下发。</translation>
    </message>
    <message>
        <source>The kernels&apos; cores and types were not recorded. Profile with profiler_level=Level1.</source>
        <translation>未采集 Kernel 的加速核和类型。请以 profiler_level=Level1 采集。</translation>
    </message>
    <message>
        <source>PyTorch&apos;s profiler does not record links. Measure them with nccl-tests.</source>
        <translation>PyTorch Profiler 不采集链路。请用 nccl-tests 测量。</translation>
    </message>
    <message>
        <source>Links were not recorded. Profile with profiler_level=Level1, which writes communication_matrix.json.</source>
        <translation>未采集链路。请以 profiler_level=Level1 采集，以生成 communication_matrix.json。</translation>
    </message>
    <message>
        <source>The ranks send to each other, but the profile does not show two pipeline stages. Capture a rank of each stage, with a framework that names its process groups.</source>
        <translation>各 Rank 之间有点对点发送，但性能数据中看不出两个流水线 Stage。请在每个 Stage 各采集一个 Rank，并使用会为通信域命名的框架。</translation>
    </message>
    <message>
        <source>Memory over time was not recorded. Profile with profile_memory=True.</source>
        <translation>未采集内存随时间的变化。请以 profile_memory=True 采集。</translation>
    </message>
    <message>
        <source>Memory was not recorded. Profile with profile_memory=True.</source>
        <translation>未采集内存。请以 profile_memory=True 采集。</translation>
    </message>
    <message>
        <source>This kind of profile has no memory levels by step.</source>
        <translation>此类性能数据没有各迭代的内存用量。</translation>
    </message>
    <message>
        <source>Synchronisations stall the host</source>
        <translation>同步操作阻塞主机</translation>
    </message>
    <message>
        <source>Synchronisations and blocking copies cost %1 a step.</source>
        <translation>同步和阻塞式拷贝使每迭代多用 %1。</translation>
    </message>
    <message>
        <source>The host blocks for %1 a step instead of launching ahead (calls: %2).</source>
        <translation>主机每迭代阻塞 %1，无法提前下发（调用次数：%2）。</translation>
    </message>
    <message>
        <source>Slow rank</source>
        <translation>慢卡</translation>
    </message>
    <message>
        <source>Waiting for data</source>
        <translation>等待数据</translation>
    </message>
    <message>
        <source>Waiting for the host</source>
        <translation>等待主机下发</translation>
    </message>
    <message>
        <source>Slow link</source>
        <translation>慢链路</translation>
    </message>
    <message>
        <source>Exposed communication</source>
        <translation>通信未掩盖</translation>
    </message>
    <message>
        <source>Pipeline bubble</source>
        <translation>流水线气泡</translation>
    </message>
    <message>
        <source>Slow step</source>
        <translation>慢迭代</translation>
    </message>
    <message>
        <source>Memory growth</source>
        <translation>内存增长</translation>
    </message>
    <message>
        <source>Blocking synchronisation</source>
        <translation>阻塞式同步</translation>
    </message>
    <message>
        <source>AI CPU and conversions</source>
        <translation>AI CPU 与格式转换</translation>
    </message>
    <message>
        <source>No communication was recorded.</source>
        <translation>未采集到通信。</translation>
    </message>
    <message>
        <source>The profile holds too little to say what slows a step.</source>
        <translation>性能数据太少，无法判断迭代慢在何处。</translation>
    </message>
    <message>
        <source>Nothing stands out.</source>
        <translation>未发现明显问题。</translation>
    </message>
    <message>
        <source>It lacks what the rules need. The operators and the timeline show where its time goes.</source>
        <translation>缺少诊断规则所需的数据。可在算子和时间线页面查看耗时去向。</translation>
    </message>
    <message>
        <source>No rule found a cost worth mentioning.</source>
        <translation>各项规则均未发现值得关注的开销。</translation>
    </message>
    <message>
        <source>The profile lacks what %1 of the %2 rules need; the others found nothing.</source>
        <translation>%2 项规则中有 %1 项缺少所需数据；其余规则未发现问题。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>, </source>
        <translation>、</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Hint</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>The profile has only totals of communication. Open the ranks&apos; own folders, with their kernels.</source>
        <translation>性能数据中只有通信的汇总值。请打开各 Rank 自己的、含 Kernel 的目录。</translation>
    </message>
    <message>
        <source>Communication is not overlapped</source>
        <translation>通信未被计算掩盖</translation>
    </message>
    <message>
        <source>The largest part is %1 (operations a step: %2).</source>
        <translation>占比最大的是 %1（每迭代次数：%2）。</translation>
    </message>
    <message>
        <source>Its mean message is %1.</source>
        <translation>其平均消息大小为 %1。</translation>
    </message>
    <message>
        <source>Some of this may be waiting for ranks that were not captured.</source>
        <translation>其中一部分可能是在等待未采集的 Rank。</translation>
    </message>
    <message>
        <source>Profile all ranks to rule out a slow one.</source>
        <translation>请采集全部 Rank，以排除慢卡。</translation>
    </message>
    <message>
        <source>The device is often idle</source>
        <translation>设备经常空闲</translation>
    </message>
    <message>
        <source>code outside of operators</source>
        <translation>算子之外的代码</translation>
    </message>
    <message>
        <source>In the gaps between kernels the host is in %1.</source>
        <translation>在 Kernel 之间的空隙中，主机正在执行 %1。</translation>
    </message>
    <message>
        <source>The device waits for the host</source>
        <translation>设备在等待主机下发</translation>
    </message>
    <message>
        <source>The longest stall alone lasts %1.</source>
        <translation>仅最长的一次停顿就持续了 %1。</translation>
    </message>
    <message>
        <source>See on the timeline what the host does in that stall, such as setting up, compiling or logging.</source>
        <translation>请在时间线上查看主机在该停顿期间的操作，如初始化、编译或写日志。</translation>
    </message>
    <message>
        <source>Profile several steps, after the warm-up.</source>
        <translation>请在预热之后采集多个迭代。</translation>
    </message>
    <message>
        <source>Steps wait for data</source>
        <translation>迭代在等待数据</translation>
    </message>
    <message>
        <source>The step interval is long</source>
        <translation>迭代间隙过长</translation>
    </message>
    <message>
        <source>The interval before each step lasts %1.</source>
        <translation>每个迭代之前的迭代间隙为 %1。</translation>
    </message>
    <message>
        <source>That is when a step gets its data, but the profile does not show that the data was late.</source>
        <translation>迭代在此期间获取数据，但性能数据未表明数据来迟。</translation>
    </message>
    <message>
        <source>Look at the time of the get-next operator, and at what the host does between steps, such as callbacks.</source>
        <translation>请查看取数据算子的耗时，以及主机在迭代之间的操作，如回调。</translation>
    </message>
    <message>
        <source>The data queues run empty.</source>
        <translation>数据准备的队列被取空。</translation>
    </message>
    <message>
        <source>Without step times the profile cannot tell what that costs.</source>
        <translation>没有迭代耗时，无法判断其代价。</translation>
    </message>
    <message>
        <source>Memory grows in every step</source>
        <translation>内存逐迭代增长</translation>
    </message>
    <message>
        <source>Memory on %1 of rank %2 grows by %3 a step.</source>
        <translation>Rank %2 的 %1 上，内存每迭代增长 %3。</translation>
    </message>
    <message>
        <source>Over %1 steps the level at their end rises from %2 to %3, by %4 bytes in each.</source>
        <translation>在 %1 个迭代中，迭代结束时的用量从 %2 升至 %3，每迭代增加 %4 字节。</translation>
    </message>
    <message>
        <source>%1 allocates %2 that is never freed.</source>
        <translation>%1 分配的 %2 始终未释放。</translation>
    </message>
    <message>
        <source>At this rate the device is full in about %1 steps.</source>
        <translation>照此速度，约 %1 个迭代后设备内存将耗尽。</translation>
    </message>
    <message>
        <source>It grows on %1 of the %2 ranks.</source>
        <translation>%2 个 Rank 中有 %1 个出现增长。</translation>
    </message>
    <message>
        <source>The pipeline is slow to fill and drain</source>
        <translation>流水线填充和排空耗时过长</translation>
    </message>
    <message>
        <source>Even the busiest pipeline stage waits %1 a step for the others.</source>
        <translation>即使最忙的流水线 Stage，每迭代也要等待其他 Stage %1。</translation>
    </message>
    <message>
        <source>Use more micro-batches, or an interleaved schedule.</source>
        <translation>增加 micro-batch 数量，或使用交错式调度。</translation>
    </message>
    <message>
        <source>Pipeline stage %1 has too much work</source>
        <translation>流水线 Stage %1 负载过重</translation>
    </message>
    <message>
        <source>Pipeline stages out of balance cost %1 a step.</source>
        <translation>流水线各 Stage 负载不均，使每迭代多用 %1。</translation>
    </message>
    <message>
        <source>Stage %1 computes for %2 a step, and stage %3 only for %4.</source>
        <translation>Stage %1 每迭代计算 %2，而 Stage %3 只计算 %4。</translation>
    </message>
    <message>
        <source>It carries %1 GB/s, while like links carry %2 GB/s in messages of about %3.</source>
        <translation>其带宽为 %1 GB/s，而同类链路传输约 %3 的消息时可达 %2 GB/s。</translation>
    </message>
    <message>
        <source>It is the worst of %1 slow links.</source>
        <translation>它是 %1 条慢链路中最慢的一条。</translation>
    </message>
    <message>
        <source>The link from rank %1 to %2 is slow</source>
        <translation>Rank %1 到 Rank %2 是慢链路</translation>
    </message>
    <message>
        <source>The slow link from rank %1 to rank %2 costs %3 a step.</source>
        <translation>Rank %1 到 Rank %2 的慢链路使每迭代多用 %3。</translation>
    </message>
    <message>
        <source>The others wait for rank %1</source>
        <translation>其他 Rank 在等待慢卡 Rank %1</translation>
    </message>
    <message>
        <source>Rank %1 holds up the step by %2.</source>
        <translation>Rank %1 使迭代拖慢 %2。</translation>
    </message>
    <message>
        <source>It computes for %1 a step, and rank %2 for %3.</source>
        <translation>它每迭代计算 %1，而 Rank %2 为 %3。</translation>
    </message>
    <message>
        <source>%1 takes %2 against %3.</source>
        <translation>%1 耗时 %2，对照值为 %3。</translation>
    </message>
    <message>
        <source>Check whether this rank gets more work, such as longer samples. If not, check its device for throttling or another user.</source>
        <translation>检查此 Rank 是否分到更多任务，如更长的样本。如果不是，请检查其设备是否降频或被他人占用。</translation>
    </message>
    <message>
        <source>It waits %1 a step for data, and rank %2 only %3.</source>
        <translation>它每迭代等待数据 %1，而 Rank %2 只等待 %3。</translation>
    </message>
    <message>
        <source>Look for work that only this rank does, such as logging, and for other processes on its CPU cores.</source>
        <translation>检查是否有仅此 Rank 执行的工作（如写日志），以及其 CPU 核上是否有其他进程。</translation>
    </message>
    <message>
        <source>It is late in %1 of %2 steps.</source>
        <translation>它在 %2 个迭代中有 %1 个落后。</translation>
    </message>
    <message>
        <source>It was not captured, so the profile cannot tell why. The captured ranks&apos; collectives wait for it for %1 a step, with no computing beside them.</source>
        <translation>该 Rank 未被采集，因此无法判断原因。已采集 Rank 的集合通信每迭代等待它 %1，且未被计算掩盖。</translation>
    </message>
    <message>
        <source>Profile rank %1 too, to see whether its input, its host or its operators are slow, or whether it waits for yet another rank.</source>
        <translation>请同时采集 Rank %1，以确认是其数据输入、主机或算子慢，还是它也在等待别的 Rank。</translation>
    </message>
    <message>
        <source>No collective was captured on two of its ranks. Profile all ranks, and open the folder that holds them.</source>
        <translation>没有任何集合通信同时在两个 Rank 上被采集到。请采集全部 Rank，并打开包含它们的目录。</translation>
    </message>
    <message>
        <source>Most of the extra time is in one phase: %1.</source>
        <translation>多出的时间主要集中在一个阶段：%1。</translation>
    </message>
    <message>
        <source>Look for work that only some steps do: garbage collection, compilation for new shapes, logging or checkpoints.</source>
        <translation>检查只在部分迭代中发生的工作：垃圾回收、为新 Shape 编译、写日志或保存 Checkpoint。</translation>
    </message>
    <message>
        <source>The extra time is in communication.</source>
        <translation>多出的时间用于通信。</translation>
    </message>
    <message>
        <source>Look for a stall of the network, or of a rank that was not captured.</source>
        <translation>检查网络或某个未采集的 Rank 是否出现停顿。</translation>
    </message>
    <message>
        <source>The others wait for rank %1 in it.</source>
        <translation>在该迭代中，其他 Rank 在等待 Rank %1。</translation>
    </message>
    <message>
        <source>The extra time is spent waiting for data.</source>
        <translation>多出的时间用于等待数据。</translation>
    </message>
    <message>
        <source>The extra time is in computing.</source>
        <translation>多出的时间用于计算。</translation>
    </message>
    <message>
        <source>Nothing computes in the extra time.</source>
        <translation>多出的时间里没有任何计算。</translation>
    </message>
    <message>
        <source>%1 takes %2 more than in step %3.</source>
        <translation>%1 比在迭代 %3 中多用 %2。</translation>
    </message>
    <message>
        <source>Step %1 is far slower than the others</source>
        <translation>迭代 %1 远慢于其他迭代</translation>
    </message>
    <message>
        <source>Step %1 takes %2, and the median step %3.</source>
        <translation>迭代 %1 耗时 %2，而迭代耗时中位数为 %3。</translation>
    </message>
    <message>
        <source>Slow steps (%1 of %2) add %3 to the mean step.</source>
        <translation>慢迭代（%2 个中的 %1 个）使平均迭代耗时增加 %3。</translation>
    </message>
    <message>
        <source>It is the first step recorded, so it may only be warming up.</source>
        <translation>这是采集到的首个迭代，可能只是在预热。</translation>
    </message>
    <message>
        <source>The profile has no device kernels by step.</source>
        <translation>性能数据中没有按迭代划分的设备 Kernel。</translation>
    </message>
    <message>
        <source>%1 runs on AI CPU</source>
        <translation>%1 在 AI CPU 上运行</translation>
    </message>
    <message>
        <source>Use an equivalent operator that the AI Core supports, or narrower inputs if they are int64 or float64.</source>
        <translation>请改用 AI Core 支持的等价算子；如果输入是 int64 或 float64，请改用位宽更小的类型。</translation>
    </message>
    <message>
        <source>Tensors change format or type</source>
        <translation>张量存在格式或类型转换</translation>
    </message>
    <message>
        <source>Copy from pinned memory with non_blocking=True, on a stream of its own, while the device computes.</source>
        <translation>从锁页内存以 non_blocking=True 在单独的 Stream 上拷贝，并与设备计算同时进行。</translation>
    </message>
    <message>
        <source>The timeline is in trace_view.json or the profiler&apos;s database. Open the rank&apos;s whole output folder.</source>
        <translation>时间线位于 trace_view.json 或 Profiler 的数据库中。请打开该 Rank 的整个输出文件夹。</translation>
    </message>
    <message>
        <source>Profile with ProfilerActivity.CPU and ProfilerActivity.NPU.</source>
        <translation>请使用 ProfilerActivity.CPU 和 ProfilerActivity.NPU 采集。</translation>
    </message>
    <message>
        <source>Profile with ProfilerActivity.NPU too.</source>
        <translation>请同时使用 ProfilerActivity.NPU 采集。</translation>
    </message>
    <message>
        <source>Profile with ProfilerActivity.CPU, and with_stack=True for Python frames.</source>
        <translation>请使用 ProfilerActivity.CPU 采集；如需 Python 栈帧，再加 with_stack=True。</translation>
    </message>
    <message>
        <source>Profile a distributed job with ProfilerActivity.NPU. profiler_level=Level1 adds sizes and links.</source>
        <translation>请使用 ProfilerActivity.NPU 采集分布式作业。profiler_level=Level1 会增加数据量和链路。</translation>
    </message>
    <message>
        <source>On Ascend, test this pair with hccl_test; on GPUs, with nccl-tests. Then check the port and cable.</source>
        <translation>在 Ascend 上用 hccl_test 测试这一对，在 GPU 上用 nccl-tests。然后检查端口和线缆。</translation>
    </message>
    <message>
        <source>Links were not recorded. Profile with profile_communication=True or profiler_level=Level1.</source>
        <translation>未记录链路。请使用 profile_communication=True 或 profiler_level=Level1 采集。</translation>
    </message>
    <message>
        <source>Call the profiler&apos;s analyse(), and open its whole output folder.</source>
        <translation>请调用 Profiler 的 analyse()，并打开其整个输出文件夹。</translation>
    </message>
    <message>
        <source>Profile with op_time=True, or with ProfilerActivity.CPU and NPU.</source>
        <translation>请使用 op_time=True，或 ProfilerActivity.CPU 和 NPU 采集。</translation>
    </message>
    <message>
        <source>Profile with ProfilerActivity.NPU, or with op_time=True.</source>
        <translation>请使用 ProfilerActivity.NPU 或 op_time=True 采集。</translation>
    </message>
    <message>
        <source>Profile a distributed job with profile_communication=True or profiler_level=Level1.</source>
        <translation>请使用 profile_communication=True 或 profiler_level=Level1 采集分布式作业。</translation>
    </message>
    <message>
        <source>It takes four steps or more. Put a profiler.Frame around each.</source>
        <translation>至少需要四个迭代。请用 profiler.Frame 包住每一个。</translation>
    </message>
    <message>
        <source>Memory was not recorded. Set profile_memory=True in profiler.set_config().</source>
        <translation>未记录内存。请在 profiler.set_config() 中设置 profile_memory=True。</translation>
    </message>
    <message>
        <source>Set profile_symbolic=True or profile_imperative=True in profiler.set_config().</source>
        <translation>请在 profiler.set_config() 中设置 profile_symbolic=True 或 profile_imperative=True。</translation>
    </message>
    <message>
        <source>Record with ONEDAL_VERBOSE=4.</source>
        <translation>请使用 ONEDAL_VERBOSE=4 记录。</translation>
    </message>
    <message>
        <source>Record with ONEDAL_VERBOSE=3 or more.</source>
        <translation>请使用 ONEDAL_VERBOSE=3 或更高级别记录。</translation>
    </message>
    <message>
        <source>The gaps lie in code that is compiled already. Replay it from CUDA graphs, with mode=&apos;reduce-overhead&apos;, or use a larger batch.</source>
        <translation>这些间隙位于已编译的代码中。请用 mode=&apos;reduce-overhead&apos; 通过 CUDA graph 重放，或增大批次。</translation>
    </message>
    <message>
        <source>Write a trace with on_trace_ready or export_chrome_trace().</source>
        <translation>请用 on_trace_ready 或 export_chrome_trace() 写出 Trace。</translation>
    </message>
    <message>
        <source>Profile with ProfilerActivity.CPU and ProfilerActivity.CUDA.</source>
        <translation>请使用 ProfilerActivity.CPU 和 ProfilerActivity.CUDA 采集。</translation>
    </message>
    <message>
        <source>Profile with ProfilerActivity.CUDA too.</source>
        <translation>请同时使用 ProfilerActivity.CUDA 采集。</translation>
    </message>
    <message>
        <source>Profile a distributed job with ProfilerActivity.CUDA.</source>
        <translation>请使用 ProfilerActivity.CUDA 采集分布式作业。</translation>
    </message>
    <message>
        <source>Load data on more workers, or do less work per sample.</source>
        <translation>用更多工作线程加载数据，或减少每个样本的处理。</translation>
    </message>
    <message>
        <source>Keep reads of device values out of the step, or do them once every few steps.</source>
        <translation>不要在迭代中读取设备上的值，或每隔几个迭代才读取一次。</translation>
    </message>
    <message>
        <source>Overlap it with computing, send 16-bit values, or accumulate gradients.</source>
        <translation>让它与计算重叠，发送 16 位数值，或累积梯度。</translation>
    </message>
    <message>
        <source>Messages this small are bound by latency: merge them into a few large ones.</source>
        <translation>这么小的消息受时延限制：请把它们合并为少量大消息。</translation>
    </message>
    <message>
        <source>Test this pair with the library&apos;s benchmark, and check the port and cable.</source>
        <translation>用通信库的基准程序测试这一对，并检查端口和线缆。</translation>
    </message>
    <message>
        <source>Look for tensors that a list, cache or running total keeps from each step.</source>
        <translation>查找被列表、缓存或累计值在每个迭代保留下来的张量。</translation>
    </message>
    <message>
        <source>The gaps lie in code that is compiled already. Replay it from a graph, or use a larger batch.</source>
        <translation>这些间隙位于已编译的代码中。请通过图重放，或增大批次。</translation>
    </message>
    <message>
        <source>Copy less, or copy from pinned memory while the device computes.</source>
        <translation>减少拷贝，或在设备计算的同时从锁页内存拷贝。</translation>
    </message>
    <message>
        <source>Overlap it with computing, or keep the busiest group within one host.</source>
        <translation>让它与计算重叠，或把最繁忙的通信域放在同一主机内。</translation>
    </message>
    <message>
        <source>The kernels&apos; cores and types were not recorded.</source>
        <translation>未记录 Kernel 的核和类型。</translation>
    </message>
    <message>
        <source>This kind of profile does not record links.</source>
        <translation>这类性能数据不记录链路。</translation>
    </message>
    <message>
        <source>Open the profiler&apos;s whole output folder.</source>
        <translation>请打开 Profiler 的整个输出文件夹。</translation>
    </message>
    <message>
        <source>This kind of profile does not mark operators.</source>
        <translation>这类性能数据不标记算子。</translation>
    </message>
    <message>
        <source>This kind of profile does not record device work.</source>
        <translation>这类性能数据不记录设备上的任务。</translation>
    </message>
    <message>
        <source>It takes slices that lie within each other.</source>
        <translation>需要相互嵌套的切片。</translation>
    </message>
    <message>
        <source>This kind of profile does not record communication.</source>
        <translation>这类性能数据不记录通信。</translation>
    </message>
    <message>
        <source>Exposed copies</source>
        <translation>未掩盖的拷贝</translation>
    </message>
    <message>
        <source>The steps are the framework&apos;s own iterations.</source>
        <translation>各迭代取自框架自身的区间。</translation>
    </message>
    <message>
        <source>No steps are marked, so each call of the optimizer ends one.</source>
        <translation>没有标记迭代，因此每次调用优化器即结束一个迭代。</translation>
    </message>
    <message>
        <source>No steps are marked, so each call of the data loader starts one.</source>
        <translation>没有标记迭代，因此每次调用数据加载器即开始一个迭代。</translation>
    </message>
    <message>
        <source>No steps are marked, so each run of a graph or compiled program is one.</source>
        <translation>没有标记迭代，因此图或已编译程序每运行一次即为一个迭代。</translation>
    </message>
    <message>
        <source>Copies are not hidden behind computing</source>
        <translation>拷贝未被计算掩盖</translation>
    </message>
    <message>
        <source>On rank %1, %2 of the copies&apos; time is %3.</source>
        <translation>在 Rank %1 上，拷贝时间的 %2 是 %3。</translation>
    </message>
    <message>
        <source>The input may be a bottleneck</source>
        <translation>输入可能是瓶颈</translation>
    </message>
    <message>
        <source>%1 is the data pipeline&apos;s bottleneck.</source>
        <translation>%1 是数据流水线的瓶颈。</translation>
    </message>
    <message>
        <source>The profile does not show that steps wait for it.</source>
        <translation>性能数据未显示迭代在等待它。</translation>
    </message>
    <message>
        <source>Copies to the device take much of the step.</source>
        <translation>向设备的拷贝占了迭代的很大一部分。</translation>
    </message>
    <message>
        <source>On rank %1 nothing computes for %2 a step, until the next batch has arrived.</source>
        <translation>在 Rank %1 上，每个迭代有 %2 没有计算，直到下一批数据到达。</translation>
    </message>
    <message>
        <source>Stage %1 spends that in sends, receives and waits for collectives, and computes for %2.</source>
        <translation>Stage %1 把这段时间花在发送、接收和等待集合通信上，计算耗时 %2。</translation>
    </message>
    <message>
        <source>Shares are of the mean step of all ranks, %1.</source>
        <translation>各占比以所有 Rank 的平均迭代耗时 %1 为基数。</translation>
    </message>
    <message>
        <source>Nothing computes for an unexplained %1 a step (%2).</source>
        <translation>每个迭代有 %1（%2）没有计算，原因不明。</translation>
    </message>
    <message>
        <source>Most of them stay within the device. Look for tensors that are cloned or packed without need.</source>
        <translation>其中大部分发生在设备内部。请查找被不必要地克隆或打包的张量。</translation>
    </message>
    <message>
        <source>Overlap it with computing through a smaller bucket_cap_mb, send 16-bit values, or accumulate gradients under no_sync().</source>
        <translation>减小 bucket_cap_mb 使其与计算重叠，改用 16 位数值传输，或在 no_sync() 下累积梯度。</translation>
    </message>
    <message>
        <source>Start it earlier with async_op=True and wait for it only where its result is needed, or send 16-bit values.</source>
        <translation>用 async_op=True 提前发起，仅在需要结果处等待；或改用 16 位数值传输。</translation>
    </message>
    <message>
        <source>Switch on the framework&apos;s own overlap (in FSDP, forward_prefetch; in Megatron, --overlap-grad-reduce, --overlap-param-gather and --tp-comm-overlap), or keep the busiest group within one host.</source>
        <translation>开启框架自带的重叠功能（FSDP 的 forward_prefetch；Megatron 的 --overlap-grad-reduce、--overlap-param-gather 和 --tp-comm-overlap），或将最繁忙的通信域放在同一主机内。</translation>
    </message>
    <message>
        <source>Look for a fused operator of torch_npu that does the same, or compile this code in graph mode.</source>
        <translation>查找 torch_npu 中功能相同的融合算子，或以图模式编译这段代码。</translation>
    </message>
    <message>
        <source>Call torch_npu.npu_fusion_attention, which never stores the scores.</source>
        <translation>调用 torch_npu.npu_fusion_attention，它不会保存注意力分数。</translation>
    </message>
    <message>
        <source>Call torch_npu.npu_rms_norm.</source>
        <translation>调用 torch_npu.npu_rms_norm。</translation>
    </message>
    <message>
        <source>Call torch_npu.npu_rotary_mul.</source>
        <translation>调用 torch_npu.npu_rotary_mul。</translation>
    </message>
    <message>
        <source>Call torch_npu.npu_swiglu or npu_geglu.</source>
        <translation>调用 torch_npu.npu_swiglu 或 npu_geglu。</translation>
    </message>
    <message>
        <source>Use its fused form in torch_npu.optim, such as NpuFusedAdamW.</source>
        <translation>使用 torch_npu.optim 中的融合版本，如 NpuFusedAdamW。</translation>
    </message>
    <message>
        <source>Call the fused optimizer&apos;s clip_grad_norm_fused_.</source>
        <translation>调用融合优化器的 clip_grad_norm_fused_。</translation>
    </message>
    <message>
        <source>Set torch.npu.matmul.allow_hf32 = True, or use autocast.</source>
        <translation>设置 torch.npu.matmul.allow_hf32 = True，或使用 autocast。</translation>
    </message>
    <message>
        <source>Remove calls of empty_cache(). Near the capacity of the device, set PYTORCH_NPU_ALLOC_CONF=expandable_segments:True.</source>
        <translation>删除对 empty_cache() 的调用。接近设备容量时，设置 PYTORCH_NPU_ALLOC_CONF=expandable_segments:True。</translation>
    </message>
    <message>
        <source>Call torch_npu.npu.set_compile_mode(jit_compile=False), and set torch.npu.config.allow_internal_format = False.</source>
        <translation>调用 torch_npu.npu.set_compile_mode(jit_compile=False)，并设置 torch.npu.config.allow_internal_format = False。</translation>
    </message>
    <message>
        <source>Shapes were not recorded. Profile with record_shapes=True and profiler_level=Level1.</source>
        <translation>未记录形状。请使用 record_shapes=True 和 profiler_level=Level1 采集。</translation>
    </message>
    <message>
        <source>Wrap this code in torch.compile, so that each run becomes one kernel.</source>
        <translation>用 torch.compile 包装这段代码，使每一串运算合并为一个 Kernel。</translation>
    </message>
    <message>
        <source>Call F.scaled_dot_product_attention, which never stores the scores.</source>
        <translation>调用 F.scaled_dot_product_attention，它不会保存注意力分数。</translation>
    </message>
    <message>
        <source>Call F.rms_norm, or wrap the model in torch.compile.</source>
        <translation>调用 F.rms_norm，或用 torch.compile 包装模型。</translation>
    </message>
    <message>
        <source>Use a fused rotary embedding, or wrap the model in torch.compile.</source>
        <translation>使用融合的旋转位置编码，或用 torch.compile 包装模型。</translation>
    </message>
    <message>
        <source>Wrap the feed-forward block in torch.compile.</source>
        <translation>用 torch.compile 包装前馈模块。</translation>
    </message>
    <message>
        <source>Create the optimizer with fused=True.</source>
        <translation>创建优化器时指定 fused=True。</translation>
    </message>
    <message>
        <source>Call clip_grad_norm_ with foreach=True.</source>
        <translation>调用 clip_grad_norm_ 时指定 foreach=True。</translation>
    </message>
    <message>
        <source>Call torch.set_float32_matmul_precision(&apos;high&apos;), or use autocast.</source>
        <translation>调用 torch.set_float32_matmul_precision(&apos;high&apos;)，或使用 autocast。</translation>
    </message>
    <message>
        <source>Remove calls of empty_cache(). Near the capacity of the device, set PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True.</source>
        <translation>删除对 empty_cache() 的调用。接近设备容量时，设置 PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True。</translation>
    </message>
    <message>
        <source>Find the shape that changes with TORCH_LOGS=recompiles, and fix it or mark it dynamic.</source>
        <translation>用 TORCH_LOGS=recompiles 找出变化的形状，将其固定或标记为动态。</translation>
    </message>
    <message>
        <source>Shapes were not recorded. Profile with record_shapes=True.</source>
        <translation>未记录形状。请使用 record_shapes=True 采集。</translation>
    </message>
    <message>
        <source>Compile this code, so that each run becomes one kernel.</source>
        <translation>编译这段代码，使每一串运算合并为一个 Kernel。</translation>
    </message>
    <message>
        <source>Use a fused attention operator, which never stores the scores.</source>
        <translation>使用融合注意力算子，它不会保存注意力分数。</translation>
    </message>
    <message>
        <source>Use a fused RMSNorm operator.</source>
        <translation>使用融合的 RMSNorm 算子。</translation>
    </message>
    <message>
        <source>Use a fused rotary embedding.</source>
        <translation>使用融合的旋转位置编码。</translation>
    </message>
    <message>
        <source>Use a fused SwiGLU or GeGLU operator.</source>
        <translation>使用融合的 SwiGLU 或 GeGLU 算子。</translation>
    </message>
    <message>
        <source>Use a fused cross-entropy, which reads the logits once.</source>
        <translation>使用融合的交叉熵，它只读取一次 logits。</translation>
    </message>
    <message>
        <source>Use the fused form of the optimizer.</source>
        <translation>使用优化器的融合版本。</translation>
    </message>
    <message>
        <source>Take the norms of all gradients in one call.</source>
        <translation>在一次调用中计算所有梯度的范数。</translation>
    </message>
    <message>
        <source>Use mixed precision, or allow reduced precision for 32-bit products.</source>
        <translation>使用混合精度，或允许 32 位矩阵乘降低精度。</translation>
    </message>
    <message>
        <source>Keep device memory in a pool instead of returning it in each step.</source>
        <translation>将设备内存保留在内存池中，不要在每次迭代中归还。</translation>
    </message>
    <message>
        <source>Keep the shapes of the inputs fixed, or compile them as dynamic.</source>
        <translation>固定输入的形状，或按动态形状编译。</translation>
    </message>
    <message>
        <source>The profile has no shapes of matrix products.</source>
        <translation>性能数据中没有矩阵乘的形状。</translation>
    </message>
    <message>
        <source>The host waits for copies</source>
        <translation>主机在等待拷贝</translation>
    </message>
    <message>
        <source>The copies that the host waits for take %1 a step.</source>
        <translation>主机所等待的拷贝每次迭代耗时 %1。</translation>
    </message>
    <message>
        <source>The longest wait is in %1.</source>
        <translation>最长的等待发生在 %1 中。</translation>
    </message>
    <message>
        <source>Compiling</source>
        <translation>编译</translation>
    </message>
    <message>
        <source>Driver allocations</source>
        <translation>驱动内存分配</translation>
    </message>
    <message>
        <source>Tensor cores</source>
        <translation>Tensor Core</translation>
    </message>
    <message>
        <source>Misaligned products</source>
        <translation>未对齐的矩阵乘</translation>
    </message>
    <message>
        <source>Unfused work</source>
        <translation>未融合的运算</translation>
    </message>
    <message>
        <source>%2 of its computing goes to %1.</source>
        <translation>其计算时间的 %2 用于%1。</translation>
    </message>
    <message>
        <source>At the device&apos;s peaks, the step would be %1 shorter at most.</source>
        <translation>即使达到设备峰值，迭代最多也只能缩短 %1。</translation>
    </message>
    <message>
        <source>Nothing stalls the device.</source>
        <translation>设备没有受到阻塞。</translation>
    </message>
    <message>
        <source>Transfers that computing does not hide cost %1 a step.</source>
        <translation>未被计算掩盖的传输使每次迭代多耗时 %1。</translation>
    </message>
    <message>
        <source>Communication that computing does not hide costs %1 a step.</source>
        <translation>未被计算掩盖的通信使每次迭代多耗时 %1。</translation>
    </message>
    <message>
        <source>Copies with no computing beside them cost %1 a step.</source>
        <translation>没有计算与之并行的拷贝使每次迭代多耗时 %1。</translation>
    </message>
    <message>
        <source>Only it works on a vocabulary of %1: the output layer takes %2 (%3), and the loss %4 (%5).</source>
        <translation>只有它处理大小为 %1 的词表：输出层耗时 %2（%3），损失函数耗时 %4（%5）。</translation>
    </message>
    <message>
        <source>The device&apos;s idle gaps cost %1 a step, perhaps in waiting for the host.</source>
        <translation>设备的空闲间隙使每次迭代多耗时 %1，可能是在等待主机。</translation>
    </message>
    <message>
        <source>Rank %1 is idle for %2 a step in gaps of over %3 between kernels.</source>
        <translation>Rank %1 每次迭代空闲 %2，均为 Kernel 之间超过 %3 的间隙。</translation>
    </message>
    <message>
        <source>About %1 of the cost may be the profiler&apos;s own, for recording operators and Python frames.</source>
        <translation>其中约 %1 可能是 Profiler 记录算子和 Python 栈帧的自身开销。</translation>
    </message>
    <message>
        <source>Python is then in %1.</source>
        <translation>此时 Python 位于 %1。</translation>
    </message>
    <message>
        <source>The compiled code is in %1 pieces: remove the breaks between them.</source>
        <translation>编译后的代码分成了 %1 段：请消除它们之间的图中断。</translation>
    </message>
    <message>
        <source>Waiting for the host to launch work costs %1 a step.</source>
        <translation>等待主机下发任务使每次迭代多耗时 %1。</translation>
    </message>
    <message>
        <source>On rank %1 the device computes for %2 a step.</source>
        <translation>Rank %1 的设备每次迭代计算 %2。</translation>
    </message>
    <message>
        <source>Rank %1 spends %2 a step in %3 and its like, and computes for %4.</source>
        <translation>Rank %1 每次迭代在 %3 等调用中花费 %2，计算耗时 %4。</translation>
    </message>
    <message>
        <source>Every step allocates from the driver</source>
        <translation>每次迭代都向驱动申请内存</translation>
    </message>
    <message>
        <source>Allocating and freeing device memory costs %1 a step.</source>
        <translation>申请和释放设备内存使每次迭代多耗时 %1。</translation>
    </message>
    <message>
        <source>Operators are compiled inside the steps</source>
        <translation>算子在迭代中被编译</translation>
    </message>
    <message>
        <source>Compiling inside the steps costs %1 a step.</source>
        <translation>迭代中的编译使每次迭代多耗时 %1。</translation>
    </message>
    <message>
        <source>Compiling inside the steps will cost %1 a step once the host is faster.</source>
        <translation>主机变快之后，迭代中的编译将使每次迭代多耗时 %1。</translation>
    </message>
    <message>
        <source>Fixing only this wins %1.</source>
        <translation>仅修复此项可节省 %1。</translation>
    </message>
    <message>
        <source>Waiting for data costs %1 a step.</source>
        <translation>等待数据使每次迭代多耗时 %1。</translation>
    </message>
    <message>
        <source>Fixing only this wins %1, as the host then sets the pace. The rest takes a faster host too.</source>
        <translation>仅修复此项可节省 %1，之后主机将成为瓶颈。其余收益还需要更快的主机。</translation>
    </message>
    <message>
        <source>Matrix work is off the tensor cores</source>
        <translation>矩阵运算未使用 Tensor Core</translation>
    </message>
    <message>
        <source>32-bit matrix work off the tensor cores costs %1 a step.</source>
        <translation>未使用 Tensor Core 的 32 位矩阵运算使每次迭代多耗时 %1。</translation>
    </message>
    <message>
        <source>On rank %1 it takes %2 a step. The device does %3 TFLOP/s that way, and %4 with the precision of TF32.</source>
        <translation>在 Rank %1 上每次迭代耗时 %2。设备以这种方式可达 %3 TFLOP/s，以 TF32 精度可达 %4。</translation>
    </message>
    <message>
        <source>A matrix has a side of %1</source>
        <translation>某矩阵的一个维度为 %1</translation>
    </message>
    <message>
        <source>Products with a side that is no multiple of 8 cost %1 a step.</source>
        <translation>维度不是 8 的倍数的矩阵乘使每次迭代多耗时 %1。</translation>
    </message>
    <message>
        <source>%1 on %2 runs at %3 TFLOP/s, and the well-shaped products at %4.</source>
        <translation>%1 在 %2 上的速度为 %3 TFLOP/s，形状规整的矩阵乘为 %4。</translation>
    </message>
    <message>
        <source>Pad that side from %1 to %2. It is often the vocabulary.</source>
        <translation>将该维度从 %1 填充到 %2。它通常是词表大小。</translation>
    </message>
    <message>
        <source>Its device waits %1 a step for the host, and that of rank %2 for %3.</source>
        <translation>其设备每次迭代等待主机 %1，Rank %2 为 %3。</translation>
    </message>
    <message>
        <source>It is idle for %1 a step, and rank %2 for %3.</source>
        <translation>它每次迭代空闲 %1，Rank %2 为 %3。</translation>
    </message>
    <message>
        <source>Rank %1 is then the slowest; fixing the slow ranks together wins %2.</source>
        <translation>之后 Rank %1 将成为最慢的；同时修复所有慢 Rank 可节省 %2。</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
    <message>
        <source>The others wait for ranks %1</source>
        <translation>其他 Rank 在等待 Rank %1</translation>
    </message>
    <message>
        <source>Together, ranks %1 hold up the step by %2.</source>
        <translation>Rank %1 共同使迭代延迟 %2。</translation>
    </message>
    <message>
        <source>Rank %1 is the slowest, and fixing it alone wins %2.</source>
        <translation>Rank %1 最慢，仅修复它可节省 %2。</translation>
    </message>
    <message>
        <source>The host of rank %1 is behind</source>
        <translation>Rank %1 的主机落后</translation>
    </message>
    <message>
        <source>The other devices wait %1 a step for the host of rank %2.</source>
        <translation>其他设备每次迭代等待 Rank %2 的主机 %1。</translation>
    </message>
    <message>
        <source>Their own hosts are nearly as slow, so a faster host on this rank alone wins only %1.</source>
        <translation>它们自己的主机几乎同样慢，因此仅加快此 Rank 的主机只能节省 %1。</translation>
    </message>
    <message>
        <source>Speed up the host on all ranks.</source>
        <translation>加快所有 Rank 的主机。</translation>
    </message>
    <message>
        <source>On rank %1 they are %2 of the computing, in %3.</source>
        <translation>在 Rank %1 上它们占计算的 %2，分布在 %3。</translation>
    </message>
    <message>
        <source>Operators on AI CPU cost %1 a step.</source>
        <translation>AI CPU 上的算子使每次迭代多耗时 %1。</translation>
    </message>
    <message>
        <source>Format and type conversions cost %1 a step.</source>
        <translation>格式和类型转换使每次迭代多耗时 %1。</translation>
    </message>
    <message>
        <source>Attention is not fused</source>
        <translation>注意力未融合</translation>
    </message>
    <message>
        <source>RMSNorm is not fused</source>
        <translation>RMSNorm 未融合</translation>
    </message>
    <message>
        <source>The rotary embedding is not fused</source>
        <translation>旋转位置编码未融合</translation>
    </message>
    <message>
        <source>The gated activation is not fused</source>
        <translation>门控激活未融合</translation>
    </message>
    <message>
        <source>The cross-entropy is not fused</source>
        <translation>交叉熵未融合</translation>
    </message>
    <message>
        <source>The optimizer is not fused</source>
        <translation>优化器未融合</translation>
    </message>
    <message>
        <source>Gradient norms are taken one by one</source>
        <translation>梯度范数被逐个计算</translation>
    </message>
    <message>
        <source>Runs of elementwise kernels are not fused</source>
        <translation>连续的逐元素 Kernel 未融合</translation>
    </message>
    <message>
        <source>The longest is in %1.</source>
        <translation>最长的一处位于 %1。</translation>
    </message>
    <message>
        <source>The longest is in %1, at %2.</source>
        <translation>最长的一处位于 %1，在 %2。</translation>
    </message>
    <message>
        <source>%1: fusing would win %2 a step.</source>
        <translation>%1：融合后每次迭代可节省 %2。</translation>
    </message>
    <message>
        <source>On rank %1 that work takes %2 a step in %3 kernels, and fused would take about %4.</source>
        <translation>在 Rank %1 上，这些运算每次迭代耗时 %2，共 %3 个 Kernel；融合后约需 %4。</translation>
    </message>
    <message>
        <source>Load data in more worker processes, into pinned memory, or do less work per sample.</source>
        <translation>用更多工作进程将数据加载到锁页内存，或减少每个样本的处理量。</translation>
    </message>
    <message>
        <source>Launch fewer and larger kernels: use a larger batch, fuse operators, or replay the step from a CUDA graph.</source>
        <translation>下发更少、更大的 Kernel：增大批次、融合算子，或用 CUDA graph 重放迭代。</translation>
    </message>
    <message>
        <source>Copy from pinned memory with cudaMemcpyAsync, on a stream of its own, while the device computes.</source>
        <translation>在设备计算期间，用 cudaMemcpyAsync 在单独的 Stream 上从锁页内存拷贝。</translation>
    </message>
    <message>
        <source>Shapes were not recorded. In PyTorch, run the steps under torch.autograd.profiler.emit_nvtx(record_shapes=True).</source>
        <translation>未采集 Shape。在 PyTorch 中，请在 torch.autograd.profiler.emit_nvtx(record_shapes=True) 下运行迭代。</translation>
    </message>
    <message>
        <source>It takes four steps or more. Put a range named &apos;step N&apos; around each, or choose a range as the step marker.</source>
        <translation>至少需要四个迭代。请用名为“step N”的区间包围每个迭代，或选择一个区间作为迭代标记。</translation>
    </message>
    <message>
        <source>No DataLoader call was recorded. In PyTorch, run the steps under torch.autograd.profiler.emit_nvtx().</source>
        <translation>未采集到 DataLoader 调用。在 PyTorch 中，请在 torch.autograd.profiler.emit_nvtx() 下运行迭代。</translation>
    </message>
    <message>
        <source>No device work with its launches was recorded. Profile with nsys profile --trace=cuda,nvtx.</source>
        <translation>未采集到设备任务及其下发。请用 nsys profile --trace=cuda,nvtx 采集。</translation>
    </message>
    <message>
        <source>Profile with nsys profile --trace=cuda,nvtx.</source>
        <translation>请用 nsys profile --trace=cuda,nvtx 采集。</translation>
    </message>
    <message>
        <source>In PyTorch, run the steps under torch.autograd.profiler.emit_nvtx().</source>
        <translation>在 PyTorch 中，请在 torch.autograd.profiler.emit_nvtx() 下运行迭代。</translation>
    </message>
    <message>
        <source>No NCCL kernel was recorded. Kernels within CUDA graphs need --cuda-graph-trace=node.</source>
        <translation>未采集到 NCCL Kernel。CUDA graph 内的 Kernel 需要 --cuda-graph-trace=node。</translation>
    </message>
    <message>
        <source>Launch fewer and larger kernels: use a larger batch, fuse operators, or replay the step from a HIP graph.</source>
        <translation>下发更少、更大的 Kernel：增大批次、融合算子，或用 HIP graph 重放迭代。</translation>
    </message>
    <message>
        <source>Copy from pinned memory with hipMemcpyAsync, on a stream of its own, while the device computes.</source>
        <translation>在设备计算期间，用 hipMemcpyAsync 在单独的 Stream 上从锁页内存拷贝。</translation>
    </message>
    <message>
        <source>No device work with its launches was recorded. Profile with rocprofv3 --runtime-trace.</source>
        <translation>未采集到设备任务及其下发。请用 rocprofv3 --runtime-trace 采集。</translation>
    </message>
    <message>
        <source>Memory was not recorded. Profile with rocprofv3 --memory-allocation-trace --output-format rocpd.</source>
        <translation>未采集内存。请用 rocprofv3 --memory-allocation-trace --output-format rocpd 采集。</translation>
    </message>
    <message>
        <source>Profile with rocprofv3 --runtime-trace.</source>
        <translation>请用 rocprofv3 --runtime-trace 采集。</translation>
    </message>
    <message>
        <source>Prefetch batches in the background, and put them on the device before the step needs them.</source>
        <translation>在后台预取批次，并在迭代需要之前将其放到设备上。</translation>
    </message>
    <message>
        <source>Put the whole step in one jitted function, and prepare the next batch while the device computes.</source>
        <translation>将整个迭代放入一个 jit 函数，并在设备计算期间准备下一批次。</translation>
    </message>
    <message>
        <source>Keep float(), print() and block_until_ready() out of the step, or read results a step later.</source>
        <translation>不要在迭代内调用 float()、print() 和 block_until_ready()，或推迟一个迭代再读取结果。</translation>
    </message>
    <message>
        <source>Start jax.device_put for the next batch while the device computes, and keep arrays on the device between steps.</source>
        <translation>在设备计算期间为下一批次启动 jax.device_put，并让数组在迭代之间留在设备上。</translation>
    </message>
    <message>
        <source>Find the shape that changes with JAX_EXPLAIN_CACHE_MISSES=1, and pad it to a fixed size.</source>
        <translation>用 JAX_EXPLAIN_CACHE_MISSES=1 找出变化的 Shape，并将其填充到固定大小。</translation>
    </message>
    <message>
        <source>The compiler&apos;s FLOPs and bytes are recorded on TPUs only.</source>
        <translation>编译器给出的 FLOPs 和字节数仅在 TPU 上采集。</translation>
    </message>
    <message>
        <source>It takes four steps or more. Put jax.profiler.StepTraceAnnotation with a step_num around each.</source>
        <translation>至少需要四个迭代。请用带 step_num 的 jax.profiler.StepTraceAnnotation 包围每个迭代。</translation>
    </message>
    <message>
        <source>Name the parts of the model with jax.named_scope.</source>
        <translation>用 jax.named_scope 为模型的各部分命名。</translation>
    </message>
    <message>
        <source>Python frames need a python_tracer_level of 1.</source>
        <translation>Python 栈帧需要将 python_tracer_level 设为 1。</translation>
    </message>
    <message>
        <source>It lies in the range %1.</source>
        <translation>它位于区间 %1 内。</translation>
    </message>
    <message>
        <source>The rest of the gain is from fewer launches.</source>
        <translation>其余收益来自下发次数的减少。</translation>
    </message>
    <message>
        <source>It takes a history of three iterations or more, with stacks.</source>
        <translation>需要至少三次迭代且带调用栈的历史记录。</translation>
    </message>
    <message>
        <source>A snapshot holds only memory. Put a trace of the same process beside it.</source>
        <translation>快照只包含内存信息。请把同一进程的跟踪文件放在它旁边。</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>Fragmentation</source>
        <translation>内存碎片</translation>
    </message>
    <message>
        <source>Peak of memory</source>
        <translation>内存峰值</translation>
    </message>
    <message>
        <source>blocks without a stack</source>
        <translation>没有调用栈的块</translation>
    </message>
    <message>
        <source>The largest holders are %1.</source>
        <translation>占用最多的是 %1。</translation>
    </message>
    <message>
        <source>blocks of %1</source>
        <translation>%1 分配的块</translation>
    </message>
    <message>
        <source>That line is outside the model and the optimizer. Check how large its tensors must be, and how long they must live.</source>
        <translation>该行位于模型和优化器之外。请检查其张量需要多大、需要存活多久。</translation>
    </message>
    <message>
        <source>the loss</source>
        <translation>损失函数</translation>
    </message>
    <message>
        <source>Use a fused or chunked cross-entropy, which keeps no further copies of the logits.</source>
        <translation>使用融合或分块的交叉熵，它不会保留 logits 的额外副本。</translation>
    </message>
    <message>
        <source>attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Shard the parameters over the ranks, as FSDP does, or keep them in 16 bits.</source>
        <translation>像 FSDP 那样把参数分片到各 rank，或以 16 位保存。</translation>
    </message>
    <message>
        <source>Shard the optimizer&apos;s state over the ranks, as ZeRO and FSDP do, or use an 8-bit optimizer.</source>
        <translation>像 ZeRO 和 FSDP 那样把优化器状态分片到各 rank，或使用 8 位优化器。</translation>
    </message>
    <message>
        <source>Use smaller buckets or less prefetching, and in DistributedDataParallel gradient_as_bucket_view=True.</source>
        <translation>使用更小的桶或减少预取，并在 DistributedDataParallel 中设置 gradient_as_bucket_view=True。</translation>
    </message>
    <message>
        <source>Shard the gradients over the ranks, and call zero_grad() before the forward pass.</source>
        <translation>把梯度分片到各 rank，并在前向传播之前调用 zero_grad()。</translation>
    </message>
    <message>
        <source>Recompute activations with torch.utils.checkpoint, or accumulate gradients over smaller batches.</source>
        <translation>用 torch.utils.checkpoint 重计算激活值，或用更小的批次累积梯度。</translation>
    </message>
    <message>
        <source>Fuse the operators that make them, or let them work on a part of the batch at a time.</source>
        <translation>融合产生它们的算子，或让这些算子每次只处理批次的一部分。</translation>
    </message>
    <message>
        <source>To see what those are, start recording with stacks before the model is made.</source>
        <translation>要查看这些块的来源，请在创建模型之前开始带调用栈的记录。</translation>
    </message>
    <message>
        <source>The largest of the rest is %1 in %2.</source>
        <translation>其余部分中最大的是%2，占 %1。</translation>
    </message>
    <message>
        <source>Segments are expandable already. Free memory serves only its own stream, so allocate on fewer streams.</source>
        <translation>段已经是可扩展的。空闲内存只服务于所属的流，因此请在更少的流上分配。</translation>
    </message>
    <message>
        <source>Set %1.</source>
        <translation>设置 %1。</translation>
    </message>
    <message>
        <source>The device ran out of memory</source>
        <translation>设备内存耗尽</translation>
    </message>
    <message>
        <source>%1 of rank %2 ran out of memory at a request of %3, through fragmentation.</source>
        <translation>rank %2 的 %1 在申请 %3 时因内存碎片而内存不足。</translation>
    </message>
    <message>
        <source>%1 of rank %2 ran out of memory at a request of %3, as live tensors filled it.</source>
        <translation>rank %2 的 %1 在申请 %3 时因存活张量占满而内存不足。</translation>
    </message>
    <message>
        <source>The request came from %1.</source>
        <translation>该申请来自 %1。</translation>
    </message>
    <message>
        <source>Tensors held %1. The allocator had %2 free, and its largest block that could serve was %3.</source>
        <translation>张量占用 %1。分配器有 %2 空闲，可用的最大块为 %3。</translation>
    </message>
    <message>
        <source>The driver had %1 left.</source>
        <translation>驱动还剩 %1。</translation>
    </message>
    <message>
        <source>This is the last of %1 failed requests.</source>
        <translation>这是 %1 次失败申请中的最后一次。</translation>
    </message>
    <message>
        <source>Memory is fragmented</source>
        <translation>内存存在碎片</translation>
    </message>
    <message>
        <source>%1 of rank %2 reserves %3 more than its tensors ever need.</source>
        <translation>rank %2 的 %1 保留的内存比张量的最大需求多 %3。</translation>
    </message>
    <message>
        <source>It reserves up to %1. At the peak, %2 is free within segments that are partly in use, and the largest free block is %3.</source>
        <translation>最多保留 %1。在峰值时，部分使用的段中有 %2 空闲，最大空闲块为 %3。</translation>
    </message>
    <message>
        <source>What holds the peak of memory</source>
        <translation>内存峰值由什么占用</translation>
    </message>
    <message>
        <source>Of the peak of %1 on %2 of rank %3, %4 is in %5.</source>
        <translation>rank %3 的 %2 峰值为 %1，其中 %4 属于%5。</translation>
    </message>
    <message>
        <source>By kind: %1.</source>
        <translation>按类别：%1。</translation>
    </message>
    <message>
        <source>Call gc.freeze() and gc.disable() after the first step, and gc.collect() at the same steps on all ranks.</source>
        <translation>在第一步之后调用 gc.freeze() 和 gc.disable()，并让所有 rank 在相同的步调用 gc.collect()。</translation>
    </message>
    <message>
        <source>Check that HCCL_RDMA_TC and HCCL_RDMA_SL match the lossless queue of the switches, and look for dropped packets with hccn_tool.</source>
        <translation>检查 HCCL_RDMA_TC 和 HCCL_RDMA_SL 是否与交换机的无损队列一致，并用 hccn_tool 查看丢包。</translation>
    </message>
    <message>
        <source>Garbage collection</source>
        <translation>垃圾回收</translation>
    </message>
    <message>
        <source>Lowered frequency</source>
        <translation>降频</translation>
    </message>
    <message>
        <source>Lost packets</source>
        <translation>丢包</translation>
    </message>
    <message>
        <source>Unaligned transfers</source>
        <translation>未对齐的传输</translation>
    </message>
    <message numerus="yes">
        <source>This holds up %Ln collectives. The worst is %1, which loses %2 on rank %3.</source>
        <translation>
            <numerusform>这拖慢了 %Ln 个集合通信。最严重的是 %1，在 rank %3 上损失 %2。</numerusform>
        </translation>
    </message>
    <message>
        <source>Messages are not aligned to 512 bytes</source>
        <translation>消息未按 512 字节对齐</translation>
    </message>
    <message>
        <source>Transfers that are no multiple of 512 bytes cost %1 a step.</source>
        <translation>大小不是 512 字节整数倍的传输每步耗费 %1。</translation>
    </message>
    <message>
        <source>Pad each communicated buffer, so that every rank&apos;s share is a multiple of 512 bytes.</source>
        <translation>填充每个通信缓冲区，使每个 rank 的份额都是 512 字节的整数倍。</translation>
    </message>
    <message>
        <source>The network loses RDMA packets</source>
        <translation>网络丢失 RDMA 数据包</translation>
    </message>
    <message>
        <source>RDMA transfers that time out and are sent again cost %1 a step.</source>
        <translation>超时重传的 RDMA 传输每步耗费 %1。</translation>
    </message>
    <message>
        <source>Rank %1 collects garbage for %2 in it.</source>
        <translation>rank %1 在该步中用了 %2 进行垃圾回收。</translation>
    </message>
    <message>
        <source>An RDMA transfer of %1 timed out and was sent again.</source>
        <translation>%1 的一次 RDMA 传输超时并被重传。</translation>
    </message>
    <message>
        <source>Python&apos;s garbage collector stops the steps</source>
        <translation>Python 的垃圾回收使步停顿</translation>
    </message>
    <message>
        <source>Garbage collection costs %1 a step.</source>
        <translation>垃圾回收每步耗费 %1。</translation>
    </message>
    <message numerus="yes">
        <source>It takes %1 a step on %Ln ranks. The longest pause is %2, on rank %3.</source>
        <translation>
            <numerusform>它在 %Ln 个 rank 上每步耗时 %1。最长的停顿为 %2，发生在 rank %3。</numerusform>
        </translation>
    </message>
    <message>
        <source>The device of rank %1 lowers its frequency</source>
        <translation>rank %1 的设备降低了频率</translation>
    </message>
    <message>
        <source>A lowered AI Core frequency costs up to %1 a step.</source>
        <translation>AI Core 降频每步最多耗费 %1。</translation>
    </message>
    <message>
        <source>Rank %1 computes at %2 MHz, while the highest recorded is %3 MHz. Kernels that are bound by memory lose less.</source>
        <translation>rank %1 以 %2 MHz 计算，而记录到的最高频率为 %3 MHz。受内存限制的内核损失较小。</translation>
    </message>
    <message>
        <source>Check the cooling and the power supply of that device with npu-smi.</source>
        <translation>用 npu-smi 检查该设备的散热和供电。</translation>
    </message>
</context>
<context>
    <name>FindingsPanel</name>
    <message>
        <source>Looking for what slows the step…</source>
        <translation>正在分析迭代慢在何处…</translation>
    </message>
    <message>
        <source>The findings follow once all ranks have loaded.</source>
        <translation>全部 Rank 加载完成后将给出诊断结论。</translation>
    </message>
    <message>
        <source>No rank could be read.</source>
        <translation>所有 Rank 均无法读取。</translation>
    </message>
    <message>
        <source>Nothing stands out in this run by itself</source>
        <translation>单看此运行记录，未发现明显问题</translation>
    </message>
    <message>
        <source>The findings could not be worked out.</source>
        <translation>无法得出诊断结论。</translation>
    </message>
    <message>
        <source>Hide the advice for hints</source>
        <translation>隐藏提示项的建议</translation>
    </message>
    <message>
        <source>Show the advice for hints</source>
        <translation>显示提示项的建议</translation>
    </message>
    <message>
        <source>Hide what could not be checked</source>
        <translation>隐藏未能检查的项目</translation>
    </message>
    <message>
        <source>What could not be checked</source>
        <translation>未能检查的项目</translation>
    </message>
    <message>
        <source>What fixing it could win in each step, and its share of the mean step.</source>
        <translation>解决后每迭代可节省的时间，及其占平均迭代耗时的比例。</translation>
    </message>
    <message>
        <source>Show evidence</source>
        <translation>查看依据</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Show beside rank %1</source>
        <translation>与 Rank %1 并排查看</translation>
    </message>
    <message>
        <source>Try other changes</source>
        <translation>尝试其他改动</translation>
    </message>
    <message>
        <source>Plan, from today&apos;s step</source>
        <translation>计划，从当前迭代起</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1. %2</translation>
    </message>
</context>
<context>
    <name>FlameGraph</name>
    <message>
        <source>All calls</source>
        <translation>全部调用</translation>
    </message>
    <message>
        <source>%1 (parallel)</source>
        <translation>%1（并行）</translation>
    </message>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Longest call %1. It adds to no total.</source>
        <translation>最长调用 %1，不计入任何总耗时。</translation>
    </message>
    <message>
        <source>Total %1, %2 of its tree</source>
        <translation>总耗时 %1，占所在树的 %2</translation>
    </message>
    <message>
        <source>Self %1</source>
        <translation>自身耗时 %1</translation>
    </message>
    <message numerus="yes">
        <source>%Ln calls</source>
        <translation>
            <numerusform>%Ln 次调用</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 per step since the baseline</source>
        <translation>较基线每迭代 %1</translation>
    </message>
    <message>
        <source>%1, %2 of all</source>
        <translation>%1，占总量的 %2</translation>
    </message>
    <message>
        <source>Change: %1</source>
        <translation>变化：%1</translation>
    </message>
</context>
<context>
    <name>FlowDiagram</name>
    <message>
        <source>Data pipeline</source>
        <translation>数据流水线</translation>
    </message>
    <message>
        <source>The training loop gets each batch from the data loader and copies it to the device. The loader is marked when the step waits over 5% of its time for it, and the transfer when copies take over 10%.</source>
        <translation>训练循环从数据加载器取得每批数据并拷贝到设备。迭代等待加载器的时间超过 5% 时会标出加载器，拷贝耗时超过 10% 时会标出传输。</translation>
    </message>
    <message>
        <source>Batches go from data processing into the host queue, are sent into the device queue, and are taken from there by the get-next operator. Which queue runs empty locates the slow stage.
With a long step interval, an empty device queue points to processing or the transfer; a stocked one points to get-next itself.
A mostly empty host queue then points to processing, and a stocked one to the transfer.</source>
        <translation>每批数据经数据处理进入主机队列，再被发送到数据队列，由取数据算子取走。哪个队列被取空，就能定位哪个阶段慢。
迭代间隙较长时，数据队列为空说明问题在数据处理或传输；数据队列不空则说明问题在取数据算子本身。
此时若主机队列多数时候为空，问题在数据处理；否则在传输。</translation>
    </message>
    <message>
        <source>The operators&apos; timings allow a closer look.</source>
        <translation>可通过各算子的耗时进一步分析。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>Formats</name>
    <message>
        <source>Ascend exports: trace_view.json, kernel_details.csv, step_trace_time.csv, their SQLite form, msprof&apos;s PROF_* folders and cluster_analysis_output</source>
        <translation>昇腾导出文件：trace_view.json、kernel_details.csv、step_trace_time.csv 及其 SQLite 形式，msprof 的 PROF_* 目录和 cluster_analysis_output</translation>
    </message>
    <message>
        <source>It cannot be read: %1.</source>
        <translation>无法读取：%1。</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>文件为空。</translation>
    </message>
    <message>
        <source>It seems to be a web page or XML, perhaps saved by a failed download.</source>
        <translation>它似乎是网页或 XML，可能是下载失败时保存的。</translation>
    </message>
    <message>
        <source>It seems to be a Git LFS pointer, and not the file itself.</source>
        <translation>它似乎是 Git LFS 指针，而非文件本身。</translation>
    </message>
    <message>
        <source>It seems to be a PyTorch execution trace, which has no timeline.</source>
        <translation>它似乎是 PyTorch Execution Trace，其中没有时间线。</translation>
    </message>
    <message>
        <source>It seems to be JSON with neither traceEvents nor events.</source>
        <translation>它似乎是既没有 traceEvents 也没有事件的 JSON。</translation>
    </message>
    <message>
        <source>It seems to be a binary file.</source>
        <translation>它似乎是二进制文件。</translation>
    </message>
    <message>
        <source>It seems to be text of another kind.</source>
        <translation>它似乎是其他类型的文本。</translation>
    </message>
    <message>
        <source>This is neither a file nor a folder.</source>
        <translation>这既不是文件也不是目录。</translation>
    </message>
    <message>
        <source>This is not a profile. %1</source>
        <translation>这不是性能数据。%1</translation>
    </message>
    <message>
        <source>No profile is in this folder or below it. Stepscope looked for:</source>
        <translation>此目录及其子目录中没有性能数据。Stepscope 查找了：</translation>
    </message>
    <message>
        <source>It found no files.</source>
        <translation>未找到任何文件。</translation>
    </message>
    <message numerus="yes">
        <source>It found %Ln other files:</source>
        <translation>
            <numerusform>找到 %Ln 个其他文件：</numerusform>
        </translation>
    </message>
    <message>
        <source>Cannot list the folder: %1.</source>
        <translation>无法列出目录内容：%1。</translation>
    </message>
    <message>
        <source>MindSpore&apos;s profiler folder or *_ascend_ms folders</source>
        <translation>MindSpore 的 profiler 目录或 *_ascend_ms 目录</translation>
    </message>
    <message>
        <source>oneDAL logs recorded with ONEDAL_VERBOSE</source>
        <translation>以 ONEDAL_VERBOSE 记录的 oneDAL 日志</translation>
    </message>
    <message>
        <source>Tables are known by the names that profilers give them, such as kernel_details.csv.</source>
        <translation>表格按 Profiler 给出的文件名识别，例如 kernel_details.csv。</translation>
    </message>
    <message>
        <source>It is a link to %1, which is not there.</source>
        <translation>它是指向 %1 的链接，但目标不存在。</translation>
    </message>
    <message>
        <source>Its compressed data is empty, cut short or damaged.</source>
        <translation>压缩数据为空、被截断或已损坏。</translation>
    </message>
    <message>
        <source>It starts with nothing but zeros, as after a crash or an unfinished copy.</source>
        <translation>文件开头全是零，常见于崩溃或复制未完成之后。</translation>
    </message>
    <message>
        <source>It is JSON that is cut short before any event.</source>
        <translation>它是 JSON，但在任何事件之前就被截断了。</translation>
    </message>
    <message>
        <source>It seems to be packed with something other than gzip, zstd, xz, bzip2, zip or tar. Unpack it first.</source>
        <translation>它似乎不是用 gzip、zstd、xz、bzip2、zip 或 tar 打包的。请先解压。</translation>
    </message>
    <message>
        <source>It is a zip file with no profile in it, as checkpoints are.</source>
        <translation>它是不含性能数据的 zip 文件，例如检查点。</translation>
    </message>
    <message>
        <source>trace-event JSON from PyTorch, MXNet or any other producer, plain or compressed</source>
        <translation>来自 PyTorch、MXNet 或其他工具的 Trace 事件 JSON，压缩与否均可</translation>
    </message>
    <message>
        <source>Nsight Systems reports and their SQLite exports</source>
        <translation>Nsight Systems 报告及其 SQLite 导出文件</translation>
    </message>
    <message>
        <source>A packet is longer than %1 MiB, which is the limit.</source>
        <translation>有数据包超过 %1 MiB 的上限。</translation>
    </message>
    <message>
        <source>Compressed packets nest more than %1 deep, which is the limit.</source>
        <translation>压缩数据包的嵌套超过 %1 层的上限。</translation>
    </message>
    <message>
        <source>Perfetto&apos;s protobuf traces</source>
        <translation>Perfetto 的 protobuf Trace</translation>
    </message>
    <message>
        <source>ROCm profiles: rocprofv3&apos;s databases and CSV traces, and RPD files</source>
        <translation>ROCm 性能数据：rocprofv3 的数据库和 CSV Trace，以及 RPD 文件</translation>
    </message>
    <message>
        <source>This rocpd database has schema 4, which is not read. Record with rocprofv3 --output-format csv instead.</source>
        <translation>此 rocpd 数据库使用 schema 4，无法读取。请改用 rocprofv3 --output-format csv 采集。</translation>
    </message>
    <message>
        <source>It is a database of the first rocprof. Open the results.json beside it, or record with rocprofv3 --runtime-trace.</source>
        <translation>这是第一代 rocprof 的数据库。请打开旁边的 results.json，或用 rocprofv3 --runtime-trace 采集。</translation>
    </message>
    <message>
        <source>It holds rocprof-compute&apos;s metrics, which have no timeline. Record with rocprofv3 --runtime-trace.</source>
        <translation>其中是 rocprof-compute 的指标，没有时间线。请用 rocprofv3 --runtime-trace 采集。</translation>
    </message>
    <message>
        <source>It is an SQLite database without the tables of a known profiler.</source>
        <translation>这是一个 SQLite 数据库，但没有任何已知 Profiler 的表。</translation>
    </message>
    <message>
        <source>It is rocprofv3&apos;s own JSON, which is not read. Record with --output-format rocpd instead.</source>
        <translation>这是 rocprofv3 自有的 JSON，无法读取。请改用 --output-format rocpd 采集。</translation>
    </message>
    <message>
        <source>It is an unfinished recording of Nsight Systems. NVIDIA&apos;s QdstrmImporter makes a report of it.</source>
        <translation>这是 Nsight Systems 未完成的记录。可用 NVIDIA 的 QdstrmImporter 将其转为报告。</translation>
    </message>
    <message>
        <source>It is a continuous capture, which is not read. Record with jax.profiler.trace instead.</source>
        <translation>这是连续采集的文件，无法读取。请改用 jax.profiler.trace 采集。</translation>
    </message>
    <message>
        <source>It was converted as if it were text, which cannot be undone. Copy the original again.</source>
        <translation>它曾被当作文本转换，无法恢复。请重新复制原始文件。</translation>
    </message>
    <message>
        <source>It could not be read to its end.</source>
        <translation>无法读取到文件末尾。</translation>
    </message>
    <message>
        <source>It holds more than %1 ranks, which is the limit.</source>
        <translation>其中的 Rank 超过 %1 个的上限。</translation>
    </message>
    <message>
        <source>It is cut short or damaged before the names of its events, which come last in each plane.</source>
        <translation>文件在事件名称之前就已截断或损坏，而名称位于每个 plane 的末尾。</translation>
    </message>
    <message>
        <source>XPlane files from JAX or TensorFlow</source>
        <translation>JAX 或 TensorFlow 的 XPlane 文件</translation>
    </message>
    <message>
        <source>An event or name is longer than %1 MiB, which is the limit.</source>
        <translation>有事件或名称超过 %1 MiB 的上限。</translation>
    </message>
    <message>
        <source>It has more than %1 planes or lines, which is the limit.</source>
        <translation>其 plane 或 line 超过 %1 个的上限。</translation>
    </message>
    <message>
        <source>A plane has more than %1 MiB of names, which is the limit.</source>
        <translation>有 plane 的名称超过 %1 MiB 的上限。</translation>
    </message>
    <message>
        <source>memory snapshots of PyTorch or torch_npu</source>
        <translation>PyTorch 或 torch_npu 的内存快照</translation>
    </message>
    <message>
        <source>It is a pickle, but no snapshot of the allocator. Nothing in it was run.</source>
        <translation>这是 pickle 文件，但不是分配器快照。其中的内容均未执行。</translation>
    </message>
</context>
<context>
    <name>FreeTimeSection</name>
    <message>
        <source>Free time</source>
        <translation>空闲时间</translation>
    </message>
    <message>
        <source>Free time by stream and cause</source>
        <translation>各 Stream 的空闲时间及原因</translation>
    </message>
    <message>
        <source>The device had no gap between two kernels.</source>
        <translation>设备上的 Kernel 之间没有空隙。</translation>
    </message>
    <message>
        <source>Longest gaps</source>
        <translation>最长的空隙</translation>
    </message>
    <message>
        <source>Launch queues, whole capture</source>
        <translation>下发队列（整个采集区间）</translation>
    </message>
    <message>
        <source>Each gap between two kernels is charged to what the second one was waiting for.</source>
        <translation>两个 Kernel 之间的空隙，归因于后一个 Kernel 所等待的对象。</translation>
    </message>
    <message>
        <source>Export CSV</source>
        <translation>导出 CSV</translation>
    </message>
    <message>
        <source>No stream ran anything for %1; for %2 of that the device waited for the host to launch.</source>
        <translation>所有 Stream 均空闲的时间为 %1；其中 %2 是设备在等待主机下发。</translation>
    </message>
    <message>
        <source>No stream ran anything for %1. Telling why takes the launches, which are in the trace and not in the kernel table.</source>
        <translation>所有 Stream 均空闲的时间为 %1。判断原因需要下发记录，它位于 Trace 中，而不在 Kernel 表中。</translation>
    </message>
</context>
<context>
    <name>HeatMap</name>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>%1 · a tile shows the highest of its cells; drag to zoom</source>
        <translation>%1 · 每个色块显示其中各单元格的最大值；拖动可缩放</translation>
    </message>
</context>
<context>
    <name>HistogramView</name>
    <message>
        <source>Durations of the same event</source>
        <translation>同名事件的耗时分布</translation>
    </message>
    <message>
        <source>From %1 to %2: %3</source>
        <translation>%1 至 %2：%3</translation>
    </message>
    <message>
        <source>logarithmic</source>
        <translation>对数刻度</translation>
    </message>
</context>
<context>
    <name>HolderSection</name>
    <message>
        <source>Library frames</source>
        <translation>库的栈帧</translation>
    </message>
    <message>
        <source>Holders</source>
        <translation>占用者</translation>
    </message>
    <message>
        <source>No recorded block was alive then.</source>
        <translation>此时没有存活的已记录块。</translation>
    </message>
    <message>
        <source>What a holder is</source>
        <translation>占用者的划分方式</translation>
    </message>
    <message>
        <source>By stack</source>
        <translation>按调用栈</translation>
    </message>
    <message>
        <source>By line</source>
        <translation>按代码行</translation>
    </message>
    <message>
        <source>By module</source>
        <translation>按模块</translation>
    </message>
    <message>
        <source>By operator</source>
        <translation>按算子</translation>
    </message>
    <message>
        <source>By kind</source>
        <translation>按类别</translation>
    </message>
    <message>
        <source>Stop comparing</source>
        <translation>停止比较</translation>
    </message>
    <message>
        <source>Compare from here</source>
        <translation>从此处比较</translation>
    </message>
    <message>
        <source>This profile records how much memory is in use, but not who allocated it.</source>
        <translation>此性能数据记录了内存用量，但没有记录由谁分配。</translation>
    </message>
    <message>
        <source>Click another moment to see what has grown.</source>
        <translation>点击另一时刻，查看哪些占用增长了。</translation>
    </message>
    <message>
        <source>Compared with %1.</source>
        <translation>与 %1 比较。</translation>
    </message>
    <message>
        <source>Compared with the peak of the baseline.</source>
        <translation>与基线的峰值比较。</translation>
    </message>
    <message>
        <source>Blocks of one holder</source>
        <translation>一个占用者的块</translation>
    </message>
</context>
<context>
    <name>HtmlPage</name>
    <message numerus="yes">
        <source>%Ln ranks</source>
        <translation>
            <numerusform>%Ln 个 Rank</numerusform>
        </translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>step time %1</source>
        <translation>迭代耗时 %1</translation>
    </message>
    <message>
        <source>all figures are made up</source>
        <translation>所有数值均为虚构</translation>
    </message>
    <message>
        <source>What could not be checked</source>
        <translation>未能检查的项目</translation>
    </message>
    <message>
        <source>%1 (noise)</source>
        <translation>%1（波动）</translation>
    </message>
    <message>
        <source>Mean step</source>
        <translation>平均迭代耗时</translation>
    </message>
    <message>
        <source>Per step</source>
        <translation>每迭代</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Current</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Step trace</source>
        <translation>迭代轨迹</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>rank %1, average step</source>
        <translation>Rank %1，平均迭代</translation>
    </message>
    <message>
        <source>mean step</source>
        <translation>平均迭代耗时</translation>
    </message>
    <message>
        <source>mean step of the %1 of %2 ranks that wait least for the others</source>
        <translation>%2 个 Rank 中等待最少的 %1 个的平均迭代耗时</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Communication, not overlapped</source>
        <translation>通信未掩盖</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Operators by type</source>
        <translation>算子类型统计</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Mean call</source>
        <translation>平均耗时</translation>
    </message>
    <message>
        <source>Top kernels</source>
        <translation>耗时最多的 Kernel</translation>
    </message>
    <message>
        <source>Top host operators</source>
        <translation>耗时最多的主机算子</translation>
    </message>
    <message>
        <source>Top events</source>
        <translation>耗时最多的事件</translation>
    </message>
    <message>
        <source>This run by itself</source>
        <translation>单看此运行记录</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>the work that sets the length of a step</source>
        <translation>决定一步长度的工作</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>by group, kind and size</source>
        <translation>按通信组、类型和大小</translation>
    </message>
    <message>
        <source>Longest waits in collectives</source>
        <translation>集合通信中最长的等待</translation>
    </message>
    <message>
        <source>Operators by shape</source>
        <translation>按形状统计的算子</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>the fixes in their best order</source>
        <translation>按最佳顺序排列的修复</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Wins</source>
        <translation>收益</translation>
    </message>
    <message>
        <source>Step time after it</source>
        <translation>修复后的步时间</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>概要</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>On the timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>%1 · rank %2, over %3</source>
        <translation>%1 · rank %2，共 %3</translation>
    </message>
</context>
<context>
    <name>Index</name>
    <message>
        <source>Cannot write to the index folder: %1. Choose another with --index-dir.</source>
        <translation>无法写入索引目录：%1。请用 --index-dir 另选目录。</translation>
    </message>
    <message>
        <source>Its times span or add up to more than 292 years, which is the limit.</source>
        <translation>其时间跨度或时间总和超过了 292 年的上限。</translation>
    </message>
    <message>
        <source>It has more than %1 tracks, which is the limit.</source>
        <translation>泳道数超过上限 %1。</translation>
    </message>
    <message>
        <source>Cannot write to the index folder: %1</source>
        <translation>无法写入索引目录：%1</translation>
    </message>
    <message>
        <source>More than %1 slices of one track nest or overlap, which is the limit.</source>
        <translation>同一泳道中嵌套或重叠的切片数超过上限 %1。</translation>
    </message>
    <message>
        <source>Its writer has not finished, as the journal beside it shows.</source>
        <translation>旁边的日志文件表明写入尚未完成。</translation>
    </message>
</context>
<context>
    <name>IndexFile</name>
    <message>
        <source>The index is damaged or gone. Open the run again to rebuild it.</source>
        <translation>索引已损坏或丢失。请重新打开运行记录以重建索引。</translation>
    </message>
</context>
<context>
    <name>InputCard</name>
    <message>
        <source>Data pipeline</source>
        <translation>数据流水线</translation>
    </message>
    <message>
        <source>No input queues, data loader or copies to the device were recorded.</source>
        <translation>未采集到输入队列、数据加载器或到设备的拷贝。</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>rank %1, which waits longest for data</source>
        <translation>Rank %1（等待数据最久）</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Show rank %1</source>
        <translation>查看 Rank %1</translation>
    </message>
    <message>
        <source>Rank %1 waits for data</source>
        <translation>Rank %1 在等待数据</translation>
    </message>
</context>
<context>
    <name>InputFlow</name>
    <message>
        <source>The host queue was empty for %1 of %2 batches (%3%), which is over 30%.</source>
        <translation>%2 个批次中有 %1 个遇到主机队列为空（%3%），超过 30%。</translation>
    </message>
    <message>
        <source>Data processing is too slow. Start with the pipeline&apos;s marked operators.</source>
        <translation>数据处理过慢。请先查看流水线中标出的算子。</translation>
    </message>
    <message>
        <source>The device queue was empty for %1 of %2 batches.</source>
        <translation>%2 个批次中有 %1 个遇到数据队列为空。</translation>
    </message>
    <message>
        <source>The host had batches ready, so suspect the transfer: send smaller batches or narrower data types.</source>
        <translation>主机已备好数据，因此问题可能在传输：请发送更小的批次或使用位宽更小的数据类型。</translation>
    </message>
    <message>
        <source>Suspect the transfer, or data processing: the host queue was not recorded.</source>
        <translation>问题可能在传输或数据处理：未采集主机队列。</translation>
    </message>
    <message>
        <source>The data loader takes %1 a step, and the step waits %2 before it computes. That is %3 of it, which is over 5%.</source>
        <translation>数据加载器每迭代耗时 %1，迭代在开始计算前等待 %2，占迭代耗时的 %3，超过 5%。</translation>
    </message>
    <message>
        <source>Load with more worker processes (num_workers), or do less work per sample.</source>
        <translation>使用更多工作进程（num_workers）加载数据，或减少每个样本的处理量。</translation>
    </message>
    <message>
        <source>Copies to the device take %1 a step. That is %2 of it, which is over 10%.</source>
        <translation>到设备的拷贝每迭代耗时 %1，占迭代耗时的 %2，超过 10%。</translation>
    </message>
    <message>
        <source>Pin the host memory and copy without blocking, or send less data.</source>
        <translation>使用锁页内存和非阻塞拷贝，或减少发送的数据量。</translation>
    </message>
    <message>
        <source>%1 a batch</source>
        <translation>每批次 %1</translation>
    </message>
    <message>
        <source>This queue was not recorded.</source>
        <translation>未采集此队列。</translation>
    </message>
    <message>
        <source>empty %1 of %2</source>
        <translation>为空 %1 / %2</translation>
    </message>
    <message>
        <source>full %1 of %2</source>
        <translation>为满 %1 / %2</translation>
    </message>
    <message>
        <source>%1 of %2 batches found this queue stocked, as the squares show.</source>
        <translation>%2 个批次中有 %1 个遇到此队列有数据，如方块所示。</translation>
    </message>
    <message>
        <source>%1 is the bottleneck</source>
        <translation>瓶颈在 %1</translation>
    </message>
    <message>
        <source>Data processing</source>
        <translation>数据处理</translation>
    </message>
    <message>
        <source>The pipeline reads and transforms the data on the host.</source>
        <translation>流水线在主机上读取并变换数据。</translation>
    </message>
    <message>
        <source>Host queue</source>
        <translation>主机队列</translation>
    </message>
    <message>
        <source>Training step</source>
        <translation>训练迭代</translation>
    </message>
    <message>
        <source>The training loop pulls each batch itself.</source>
        <translation>训练循环自行拉取每批数据。</translation>
    </message>
    <message>
        <source>Transfer to device</source>
        <translation>传输到设备</translation>
    </message>
    <message>
        <source>Each batch is pushed from the host to the device.</source>
        <translation>每批数据从主机发送到设备。</translation>
    </message>
    <message>
        <source>Device queue</source>
        <translation>数据队列</translation>
    </message>
    <message>
        <source>Get next</source>
        <translation>取数据算子</translation>
    </message>
    <message>
        <source>The network waits here for its next batch.</source>
        <translation>网络在此等待下一批数据。</translation>
    </message>
    <message>
        <source>%1 a step</source>
        <translation>每迭代 %1</translation>
    </message>
    <message>
        <source>%1 of the step</source>
        <translation>占迭代的 %1</translation>
    </message>
    <message>
        <source>Data loader</source>
        <translation>数据加载器</translation>
    </message>
    <message>
        <source>The time that the training loop spends getting batches from the data loader.</source>
        <translation>训练循环从数据加载器取数据所用的时间。</translation>
    </message>
    <message>
        <source>All host-to-device copies that a step launches, of input or of anything else.</source>
        <translation>一个迭代下发的全部主机到设备拷贝，不限于输入数据。</translation>
    </message>
    <message>
        <source>The step without its interval.</source>
        <translation>不含迭代间隙的迭代耗时。</translation>
    </message>
    <message>
        <source>The average step interval is %1, which is over 0.5 ms.</source>
        <translation>平均迭代间隙为 %1，超过 0.5 ms。</translation>
    </message>
    <message>
        <source>In graph and sink mode this suggests that data supply holds the device back.</source>
        <translation>在图模式和数据下沉模式下，这表明数据供给可能拖慢了设备。</translation>
    </message>
    <message>
        <source>The host&apos;s CPUs are %1% busy, which is over 80%.</source>
        <translation>主机 CPU 利用率为 %1%，超过 80%。</translation>
    </message>
    <message>
        <source>The machine&apos;s load may be slowing the pipeline.</source>
        <translation>整机负载可能拖慢了数据流水线。</translation>
    </message>
    <message>
        <source>The step&apos;s work</source>
        <translation>迭代的任务</translation>
    </message>
</context>
<context>
    <name>KernelSection</name>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>No communication is recorded for this rank and step.</source>
        <translation>此 Rank 的此迭代没有通信记录。</translation>
    </message>
    <message>
        <source>Communication operations</source>
        <translation>通信算子</translation>
    </message>
    <message>
        <source>The profile lists no communication operations for this rank and step.</source>
        <translation>性能数据中没有此 Rank 在此迭代的通信算子。</translation>
    </message>
    <message>
        <source>Export CSV</source>
        <translation>导出 CSV</translation>
    </message>
    <message>
        <source>The summary…</source>
        <translation>汇总…</translation>
    </message>
    <message>
        <source>Every detail row…</source>
        <translation>全部明细…</translation>
    </message>
    <message>
        <source>Some operations run concurrently. The summary counts that time once, so the details add up to %1 more.</source>
        <translation>部分通信算子并发执行。汇总中这段时间只计一次，因此明细之和多出 %1。</translation>
    </message>
    <message>
        <source>No compute kernels are recorded for this rank and step.</source>
        <translation>此 Rank 和迭代没有记录计算 Kernel。</translation>
    </message>
</context>
<context>
    <name>KeyFigures</name>
    <message>
        <source>step time</source>
        <translation>迭代耗时</translation>
    </message>
    <message>
        <source>capture</source>
        <translation>采集时长</translation>
    </message>
    <message>
        <source>computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>The share of the time in which something computes.</source>
        <translation>有计算在执行的时间占比。</translation>
    </message>
    <message>
        <source>communication, not overlapped</source>
        <translation>通信未掩盖</translation>
    </message>
    <message>
        <source>The share of the time with communication and no computing beside it.</source>
        <translation>有通信而没有计算的时间占比。</translation>
    </message>
    <message>
        <source>The share of the time with neither computing nor communication.</source>
        <translation>既无计算也无通信的时间占比。</translation>
    </message>
    <message>
        <source>Its share of the step, as the step trace shows it.</source>
        <translation>在迭代中的占比，与迭代轨迹一致。</translation>
    </message>
    <message>
        <source>A step ends when its host range and all the work that it launched have ended. Of several steps, this is the mean of those that count.</source>
        <translation>主机区间及其下发的全部任务都结束时，迭代才结束。有多个迭代时，这是计入统计的各迭代的平均值。</translation>
    </message>
    <message>
        <source>Of it, %1 is free time between kernels, and %2 lies before the first kernel or after the last.</source>
        <translation>其中 %1 是 Kernel 之间的空闲时间，%2 位于第一个 Kernel 之前或最后一个之后。</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>%1, rank %2</source>
        <translation>%1，Rank %2</translation>
    </message>
</context>
<context>
    <name>Keywords</name>
    <message>
        <source>host</source>
        <comment>cause</comment>
        <translation>主机下发</translation>
    </message>
    <message>
        <source>between-kernels</source>
        <comment>cause</comment>
        <translation>Kernel 间空隙</translation>
    </message>
    <message>
        <source>other-stream</source>
        <comment>cause</comment>
        <translation>其他 Stream</translation>
    </message>
    <message>
        <source>unknown</source>
        <comment>cause</comment>
        <translation>未知</translation>
    </message>
    <message>
        <source>slower</source>
        <comment>change</comment>
        <translation>变慢</translation>
    </message>
    <message>
        <source>faster</source>
        <comment>change</comment>
        <translation>变快</translation>
    </message>
    <message>
        <source>added</source>
        <comment>change</comment>
        <translation>新增</translation>
    </message>
    <message>
        <source>removed</source>
        <comment>change</comment>
        <translation>移除</translation>
    </message>
    <message>
        <source>noise</source>
        <comment>change</comment>
        <translation>波动</translation>
    </message>
    <message>
        <source>device</source>
        <comment>kind</comment>
        <translation>设备</translation>
    </message>
    <message>
        <source>host</source>
        <comment>kind</comment>
        <translation>主机</translation>
    </message>
    <message>
        <source>runtime</source>
        <comment>kind</comment>
        <translation>运行时</translation>
    </message>
    <message>
        <source>annotation</source>
        <comment>kind</comment>
        <translation>打点标注</translation>
    </message>
    <message>
        <source>other</source>
        <comment>kind</comment>
        <translation>其他</translation>
    </message>
    <message>
        <source>send</source>
        <comment>kind</comment>
        <translation>发送</translation>
    </message>
    <message>
        <source>receive</source>
        <comment>kind</comment>
        <translation>接收</translation>
    </message>
    <message>
        <source>all</source>
        <comment>stream</comment>
        <translation>全部</translation>
    </message>
    <message>
        <source>unknown</source>
        <comment>group</comment>
        <translation>未知</translation>
    </message>
    <message>
        <source>(before the capture)</source>
        <comment>operator</comment>
        <translation>（采集开始前）</translation>
    </message>
    <message>
        <source>(outside operators)</source>
        <comment>operator</comment>
        <translation>（算子之外）</translation>
    </message>
    <message>
        <source>(static)</source>
        <comment>operator</comment>
        <translation>（静态）</translation>
    </message>
    <message>
        <source>launch</source>
        <comment>cause</comment>
        <translation>下发中</translation>
    </message>
    <message>
        <source>loader</source>
        <comment>kind</comment>
        <translation>数据加载</translation>
    </message>
    <message>
        <source>launch</source>
        <comment>kind</comment>
        <translation>下发</translation>
    </message>
    <message>
        <source>compute</source>
        <comment>kind</comment>
        <translation>计算</translation>
    </message>
    <message>
        <source>copy</source>
        <comment>kind</comment>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>transfer</source>
        <comment>kind</comment>
        <translation>传输</translation>
    </message>
    <message>
        <source>matrix product</source>
        <comment>class</comment>
        <translation>矩阵乘</translation>
    </message>
    <message>
        <source>convolution</source>
        <comment>class</comment>
        <translation>卷积</translation>
    </message>
    <message>
        <source>attention</source>
        <comment>class</comment>
        <translation>注意力</translation>
    </message>
    <message>
        <source>normalisation</source>
        <comment>class</comment>
        <translation>归一化</translation>
    </message>
    <message>
        <source>elementwise</source>
        <comment>class</comment>
        <translation>逐元素</translation>
    </message>
    <message>
        <source>reduction</source>
        <comment>class</comment>
        <translation>归约</translation>
    </message>
    <message>
        <source>optimizer</source>
        <comment>class</comment>
        <translation>优化器</translation>
    </message>
    <message>
        <source>copy</source>
        <comment>class</comment>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>communication</source>
        <comment>class</comment>
        <translation>通信</translation>
    </message>
    <message>
        <source>other</source>
        <comment>class</comment>
        <translation>其他</translation>
    </message>
    <message>
        <source>(outside operators)</source>
        <comment>name</comment>
        <translation>（算子之外）</translation>
    </message>
    <message>
        <source>(backward pass)</source>
        <comment>operator</comment>
        <translation>（反向传播）</translation>
    </message>
    <message>
        <source>(backward pass)</source>
        <comment>source</comment>
        <translation>（反向传播）</translation>
    </message>
    <message>
        <source>(not recorded)</source>
        <comment>source</comment>
        <translation>（未记录）</translation>
    </message>
    <message>
        <source>(not recorded)</source>
        <comment>operator</comment>
        <translation>（未记录）</translation>
    </message>
    <message>
        <source>(not recorded)</source>
        <comment>module</comment>
        <translation>（未记录）</translation>
    </message>
    <message>
        <source>(not recorded)</source>
        <comment>stack</comment>
        <translation>（未记录）</translation>
    </message>
    <message>
        <source>unknown</source>
        <comment>kind</comment>
        <translation>未知</translation>
    </message>
    <message>
        <source>parameters</source>
        <comment>kind</comment>
        <translation>参数</translation>
    </message>
    <message>
        <source>optimizer state</source>
        <comment>kind</comment>
        <translation>优化器状态</translation>
    </message>
    <message>
        <source>communication</source>
        <comment>kind</comment>
        <translation>通信</translation>
    </message>
    <message>
        <source>gradients</source>
        <comment>kind</comment>
        <translation>梯度</translation>
    </message>
    <message>
        <source>activations</source>
        <comment>kind</comment>
        <translation>激活值</translation>
    </message>
    <message>
        <source>temporaries</source>
        <comment>kind</comment>
        <translation>临时内存</translation>
    </message>
</context>
<context>
    <name>LinkSection</name>
    <message>
        <source>Links</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Links between ranks</source>
        <translation>Rank 间的链路</translation>
    </message>
    <message>
        <source>A row sends to a column. Slower links are drawn stronger; copies within a device, and links that carried less than 1 MiB, are grey. Drag to zoom.</source>
        <translation>行为发送端，列为接收端。链路越慢颜色越深；设备内拷贝和传输量不足 1 MiB 的链路为灰色。拖动可缩放。</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>带宽</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>传输量</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Link type</source>
        <translation>链路类型</translation>
    </message>
    <message>
        <source>All link types</source>
        <translation>全部链路类型</translation>
    </message>
    <message>
        <source>GB/s from row to column; slower is stronger</source>
        <translation>行到列的带宽（GB/s）；越慢颜色越深</translation>
    </message>
    <message>
        <source>from row to column</source>
        <translation>从行到列</translation>
    </message>
    <message>
        <source>From</source>
        <translation>源</translation>
    </message>
    <message>
        <source>To</source>
        <translation>目的</translation>
    </message>
    <message>
        <source>From rank %1 to rank %2, in GB/s</source>
        <translation>Rank %1 到 Rank %2，单位 GB/s</translation>
    </message>
    <message>
        <source>From rank %1 to rank %2</source>
        <translation>Rank %1 到 Rank %2</translation>
    </message>
    <message>
        <source>No traffic between pairs of ranks was recorded.</source>
        <translation>未记录 Rank 两两之间的流量。</translation>
    </message>
</context>
<context>
    <name>MarksPanel</name>
    <message>
        <source>Marks</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>M marks the selection. Marks are kept with your data, apart from the index.</source>
        <translation>按 M 键标记所选内容。标记保存在用户数据中，与索引分开。</translation>
    </message>
    <message>
        <source>Edit note</source>
        <translation>编辑备注</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Mark %1</source>
        <translation>标记 %1</translation>
    </message>
</context>
<context>
    <name>Memory</name>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>It was allocated before the recording or outside the model and the optimizer, or the profile does not say where.</source>
        <translation>在记录开始之前分配，或在模型和优化器之外分配，或性能数据未说明来源。</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>It was allocated while the model was built or moved, and lasts into the steps.</source>
        <translation>在构建或迁移模型时分配，并持续到各步骤中。</translation>
    </message>
    <message>
        <source>Optimizer state</source>
        <translation>优化器状态</translation>
    </message>
    <message>
        <source>The optimizer allocated it, and it outlasts the update.</source>
        <translation>由优化器分配，且在更新结束后仍然存活。</translation>
    </message>
    <message>
        <source>Communication buffers</source>
        <translation>通信缓冲区</translation>
    </message>
    <message>
        <source>A collective or the distributed wrapper allocated it.</source>
        <translation>由集合通信或分布式封装分配。</translation>
    </message>
    <message>
        <source>Gradients</source>
        <translation>梯度</translation>
    </message>
    <message>
        <source>The backward pass allocated it, and it outlasts that pass.</source>
        <translation>由反向传播分配，且在其结束后仍然存活。</translation>
    </message>
    <message>
        <source>Activations</source>
        <translation>激活值</translation>
    </message>
    <message>
        <source>The forward pass allocated it, and it outlasts that pass.</source>
        <translation>由前向传播分配，且在其结束后仍然存活。</translation>
    </message>
    <message>
        <source>Temporaries</source>
        <translation>临时内存</translation>
    </message>
    <message>
        <source>It is released within the pass that allocated it.</source>
        <translation>在分配它的阶段内即被释放。</translation>
    </message>
    <message>
        <source>All live blocks</source>
        <translation>所有存活的块</translation>
    </message>
    <message>
        <source>(not recorded)</source>
        <translation>（未记录）</translation>
    </message>
    <message>
        <source>The peak of memory is %1, as in %2.</source>
        <translation>内存峰值为 %1，与 %2 相同。</translation>
    </message>
    <message>
        <source>The peak of memory is %1, which is %2 more than in %3.</source>
        <translation>内存峰值为 %1，比 %3 多 %2。</translation>
    </message>
    <message>
        <source>The peak of memory is %1, which is %2 less than in %3.</source>
        <translation>内存峰值为 %1，比 %3 少 %2。</translation>
    </message>
    <message>
        <source>It differs most in %1.</source>
        <translation>差异最大的是 %1。</translation>
    </message>
</context>
<context>
    <name>MemoryPage</name>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>已分配</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>已预留</translation>
    </message>
    <message>
        <source>Whole process</source>
        <translation>整个进程</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>No level was recorded by the end of this step.</source>
        <translation>到此迭代结束时尚无内存用量记录。</translation>
    </message>
    <message>
        <source>Peak allocated %1</source>
        <translation>分配峰值 %1</translation>
    </message>
    <message>
        <source>Peak reserved %1</source>
        <translation>预留峰值 %1</translation>
    </message>
    <message>
        <source>Whole process %1</source>
        <translation>整个进程 %1</translation>
    </message>
    <message>
        <source>Static %1</source>
        <translation>静态内存 %1</translation>
    </message>
    <message>
        <source>Capacity %1</source>
        <translation>容量 %1</translation>
    </message>
    <message>
        <source>the same after step %1 as after step %2</source>
        <translation>迭代 %1 后与迭代 %2 后相同</translation>
    </message>
    <message>
        <source>%1 more after step %2 than after step %3</source>
        <translation>迭代 %2 后比迭代 %3 后多 %1</translation>
    </message>
    <message>
        <source>%1 less after step %2 than after step %3</source>
        <translation>迭代 %2 后比迭代 %3 后少 %1</translation>
    </message>
    <message>
        <source>operator %1</source>
        <translation>算子 %1</translation>
    </message>
    <message>
        <source>at %1</source>
        <translation>位于 %1</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%2 时为 %1</translation>
    </message>
    <message>
        <source>At the end of each step</source>
        <translation>各迭代结束时</translation>
    </message>
    <message>
        <source>Memory over time</source>
        <translation>内存随时间的变化</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Go to the peak</source>
        <translation>转到峰值</translation>
    </message>
    <message>
        <source>Show on the timeline</source>
        <translation>在时间线上显示</translation>
    </message>
    <message>
        <source>Rank %1 recorded no memory.</source>
        <translation>Rank %1 未采集内存。</translation>
    </message>
    <message>
        <source>Memory in order of execution</source>
        <translation>内存随执行顺序的变化</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>Reserved by each library</source>
        <translation>各组件的预留内存</translation>
    </message>
    <message>
        <source>Entry</source>
        <translation>条目</translation>
    </message>
    <message>
        <source>Requested</source>
        <translation>申请量</translation>
    </message>
    <message>
        <source>entry %1</source>
        <translation>条目 %1</translation>
    </message>
    <message>
        <source>Allocated before the recording</source>
        <translation>在记录开始之前分配</translation>
    </message>
    <message>
        <source>Allocated at %1</source>
        <translation>分配于 %1</translation>
    </message>
    <message>
        <source>Alive at the end</source>
        <translation>结束时仍存活</translation>
    </message>
    <message>
        <source>Released at %1</source>
        <translation>释放于 %1</translation>
    </message>
    <message>
        <source>What the chart shows</source>
        <translation>图表显示的内容</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>块</translation>
    </message>
    <message>
        <source>Levels</source>
        <translation>水位</translation>
    </message>
    <message>
        <source>Click a moment to list what holds it. Drag to zoom, or double-click a block.</source>
        <translation>点击某一时刻可列出占用者。拖动可缩放，也可双击某个块。</translation>
    </message>
    <message>
        <source>Segments</source>
        <translation>段</translation>
    </message>
    <message>
        <source>The allocator</source>
        <translation>分配器</translation>
    </message>
    <message>
        <source>Segments in order of address. Pale stretches are free, and the largest is outlined.</source>
        <translation>段按地址排列。浅色部分为空闲，最大的空闲块带有轮廓线。</translation>
    </message>
    <message>
        <source>Allocations</source>
        <translation>分配记录</translation>
    </message>
    <message>
        <source>No block of that size is alive in this range.</source>
        <translation>此范围内没有该大小的存活块。</translation>
    </message>
    <message>
        <source>Smallest size</source>
        <translation>最小大小</translation>
    </message>
    <message>
        <source>Any size</source>
        <translation>任意大小</translation>
    </message>
    <message>
        <source>%1 or more</source>
        <translation>%1 及以上</translation>
    </message>
    <message>
        <source>Memory in order of events</source>
        <translation>按事件顺序的内存</translation>
    </message>
    <message>
        <source>alive between %1 and %2</source>
        <translation>在 %1 到 %2 之间存活</translation>
    </message>
    <message>
        <source>What holds the memory</source>
        <translation>内存由什么占用</translation>
    </message>
    <message>
        <source>What holds the peak</source>
        <translation>峰值由什么占用</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>&amp;Table</source>
        <translation>表格(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>Open folder…</source>
        <translation>打开目录…</translation>
    </message>
    <message>
        <source>Open file…</source>
        <translation>打开文件…</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Forget the recent runs</source>
        <translation>清除最近打开的记录</translation>
    </message>
    <message>
        <source>Open the demo</source>
        <translation>打开演示数据</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Compare with</source>
        <translation>比对</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Notes on the input…</source>
        <translation>输入数据说明…</translation>
    </message>
    <message>
        <source>Cancel importing and exporting</source>
        <translation>取消导入和导出</translation>
    </message>
    <message>
        <source>Index cache…</source>
        <translation>索引缓存…</translation>
    </message>
    <message>
        <source>Close the run</source>
        <translation>关闭运行记录</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1（位于 %2）</translation>
    </message>
    <message>
        <source>Another run&apos;s folder…</source>
        <translation>另一运行记录的目录…</translation>
    </message>
    <message>
        <source>Choose the baseline</source>
        <translation>选择基线</translation>
    </message>
    <message>
        <source>Another run&apos;s file…</source>
        <translation>另一运行记录的文件…</translation>
    </message>
    <message>
        <source>Another rank…</source>
        <translation>另一个 Rank…</translation>
    </message>
    <message>
        <source>Another step…</source>
        <translation>另一个迭代…</translation>
    </message>
    <message>
        <source>Stop comparing</source>
        <translation>停止比对</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>转到(&amp;G)</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Choose the rank…</source>
        <translation>选择 Rank…</translation>
    </message>
    <message>
        <source>Next rank</source>
        <translation>下一个 Rank</translation>
    </message>
    <message>
        <source>Previous rank</source>
        <translation>上一个 Rank</translation>
    </message>
    <message>
        <source>Choose the step…</source>
        <translation>选择迭代…</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一个迭代</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>上一个迭代</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配项</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配项</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Search the commands…</source>
        <translation>搜索命令…</translation>
    </message>
    <message>
        <source>Keyboard shortcuts…</source>
        <translation>键盘快捷键…</translation>
    </message>
    <message>
        <source>About Stepscope…</source>
        <translation>关于 Stepscope…</translation>
    </message>
    <message>
        <source>The report as a web page…</source>
        <translation>报告（网页）…</translation>
    </message>
    <message>
        <source>The page as a picture…</source>
        <translation>当前页面（图片）…</translation>
    </message>
    <message>
        <source>This page shows no table</source>
        <translation>此页面没有表格</translation>
    </message>
    <message>
        <source>This page has no commands of its own</source>
        <translation>此页面没有专属命令</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Mark steps by…</source>
        <translation>按区间标记迭代…</translation>
    </message>
    <message>
        <source>Mark steps by</source>
        <translation>按区间标记迭代</translation>
    </message>
    <message>
        <source>The name of the host range that marks each step. * stands for any text.
Leave it empty to have the steps found.</source>
        <translation>标记每个迭代的主机区间的名称。* 代表任意文本。留空则自动查找迭代。</translation>
    </message>
    <message>
        <source>Open remote…</source>
        <translation>打开远程运行…</translation>
    </message>
    <message>
        <source>A run on another host…</source>
        <translation>另一台主机上的运行…</translation>
    </message>
    <message>
        <source>The run and its marks as an archive…</source>
        <translation>将运行及其标记导出为压缩包…</translation>
    </message>
    <message>
        <source>The chosen ranks and their marks as an archive…</source>
        <translation>将所选 rank 及其标记导出为压缩包…</translation>
    </message>
</context>
<context>
    <name>MindSpore</name>
    <message>
        <source>The table needs a type, a total time and a count.</source>
        <translation>表格需要包含类型、总耗时和次数。</translation>
    </message>
    <message>
        <source>A list of queue depths or operator ids holds something other than integers.</source>
        <translation>队列深度或算子 ID 列表中含有非整数内容。</translation>
    </message>
    <message>
        <source>A cell should hold a list such as [1, 2], but holds %1.</source>
        <translation>单元格应为 [1, 2] 这样的列表，实际为 %1。</translation>
    </message>
    <message>
        <source>The file needs a sampling_interval and at least one operator in op_info.</source>
        <translation>文件需要包含 sampling_interval，且 op_info 中至少有一个算子。</translation>
    </message>
    <message>
        <source>An operator has no op_id.</source>
        <translation>有算子缺少 op_id。</translation>
    </message>
    <message>
        <source>The summary has no op_ids.</source>
        <translation>汇总数据中没有 op_ids。</translation>
    </message>
    <message>
        <source>No line is a queue record: four or five values apart by spaces.</source>
        <translation>没有任何一行是队列记录（以空格分隔的四或五个值）。</translation>
    </message>
    <message>
        <source>A CPU sample is not a usable number.</source>
        <translation>有 CPU 采样值不是可用的数字。</translation>
    </message>
    <message>
        <source>The file holds no step.</source>
        <translation>文件中没有迭代。</translation>
    </message>
</context>
<context>
    <name>Notebook</name>
    <message>
        <source>This file of marks is damaged, and cannot be set aside.</source>
        <translation>此标记文件已损坏，且无法另行保留。</translation>
    </message>
    <message>
        <source>A file of marks and track settings is damaged. It has been kept as %1.</source>
        <translation>标记和泳道设置文件已损坏，已另存为 %1。</translation>
    </message>
    <message>
        <source>A later release of Stepscope wrote these marks. Use that release to see or change them.</source>
        <translation>这些标记由更高版本的 Stepscope 写入。请使用该版本查看或修改。</translation>
    </message>
    <message>
        <source>Marks and track settings cannot be saved in this folder.</source>
        <translation>无法在此目录中保存标记和泳道设置。</translation>
    </message>
    <message>
        <source>The marks that came with this profile are damaged.</source>
        <translation>随此性能数据附带的标记已损坏。</translation>
    </message>
</context>
<context>
    <name>Notes</name>
    <message>
        <source>Rows of the database have no valid time and were left out.</source>
        <translation>数据库中没有有效时间的行已略去。</translation>
    </message>
    <message>
        <source>Events that are not named Dataset::operation::stage are not among the dataset stages.</source>
        <translation>名称不符合 Dataset::operation::stage 的事件未计入数据集阶段。</translation>
    </message>
    <message>
        <source>MindSpore records no step trace in PyNative mode.</source>
        <translation>MindSpore 在 PyNative 模式下不记录迭代轨迹。</translation>
    </message>
    <message>
        <source>MindSpore records no step trace for a network with dynamic shapes.</source>
        <translation>MindSpore 不为动态 Shape 网络记录迭代轨迹。</translation>
    </message>
    <message>
        <source>MindSpore records no step trace for a heterogeneous run.</source>
        <translation>MindSpore 不为异构训练记录迭代轨迹。</translation>
    </message>
    <message>
        <source>There is no step_trace_raw_%1_detail_time.csv. MindSpore&apos;s profiler writes it with op_time=True, when analyse() is called.</source>
        <translation>缺少 step_trace_raw_%1_detail_time.csv。设置 op_time=True 并调用 analyse() 后，MindSpore Profiler 会写出该文件。</translation>
    </message>
    <message>
        <source>There is no device_queue_profiling_%1.txt or dataset_iterator_profiling_%1.txt. MindSpore&apos;s profiler writes one with data_process=True.</source>
        <translation>缺少 device_queue_profiling_%1.txt 或 dataset_iterator_profiling_%1.txt。MindSpore Profiler 在 data_process=True 时会生成其中之一。</translation>
    </message>
    <message>
        <source>There is no pipeline_profiling_%1.json. MindSpore&apos;s profiler writes it with data_process=True.</source>
        <translation>缺少 pipeline_profiling_%1.json。MindSpore Profiler 在 data_process=True 时会生成该文件。</translation>
    </message>
    <message>
        <source>There is no aicore_intermediate_%1_type.csv, gpu_op_type_info_%1.csv or cpu_op_type_info_%1.csv. MindSpore&apos;s profiler writes it with op_time=True, when analyse() is called.</source>
        <translation>缺少 aicore_intermediate_%1_type.csv、gpu_op_type_info_%1.csv 或 cpu_op_type_info_%1.csv。设置 op_time=True 并调用 analyse() 后，MindSpore Profiler 会写出该文件。</translation>
    </message>
    <message>
        <source>There is no ascend_timeline_display_%1.json or gpu_timeline_display_%1.json. MindSpore&apos;s profiler writes it with op_time=True, when analyse() is called.</source>
        <translation>缺少 ascend_timeline_display_%1.json 或 gpu_timeline_display_%1.json。设置 op_time=True 并调用 analyse() 后，MindSpore Profiler 会写出该文件。</translation>
    </message>
    <message>
        <source>Queues without a capacity or without samples have no usage rate.</source>
        <translation>没有容量或没有采样的队列没有使用率。</translation>
    </message>
    <message>
        <source>Some operators have no CPU samples, so the CPU rules skip them.</source>
        <translation>部分算子没有 CPU 采样，CPU 规则已跳过这些算子。</translation>
    </message>
    <message>
        <source>The pipeline figures are those of the rank&apos;s first capture. Open this capture alone to see its own.</source>
        <translation>数据流水线的数值来自该 Rank 的首次采集。单独打开本次采集可查看其自身的数值。</translation>
    </message>
    <message>
        <source>Lines that could not be read were left out.</source>
        <translation>无法读取的行已略去。</translation>
    </message>
    <message>
        <source>The core count or the operators&apos; samples are missing, so the operators&apos; CPU use is unknown.</source>
        <translation>缺少核数或算子的采样，因此算子的 CPU 利用率未知。</translation>
    </message>
    <message>
        <source>This device also has an Ascend timeline, which is the one shown. Open this file alone to see it.</source>
        <translation>此设备另有昇腾时间线，当前显示的是后者。单独打开此文件即可查看它。</translation>
    </message>
    <message>
        <source>Lines that oneDAL did not print were skipped.</source>
        <translation>非 oneDAL 输出的行已跳过。</translation>
    </message>
    <message>
        <source>The log names its tasks but has no times. Record with ONEDAL_VERBOSE=4 to get them.</source>
        <translation>日志中只有任务名称而没有耗时。请以 ONEDAL_VERBOSE=4 记录。</translation>
    </message>
    <message>
        <source>The log has no tasks. Many algorithms print none, and level 3 prints them only at a normal exit.</source>
        <translation>日志中没有任务。许多算法不输出任务，且级别 3 仅在正常退出时输出。</translation>
    </message>
    <message>
        <source>Tasks started and never ended: the process stopped in %1.</source>
        <translation>有任务开始后未结束：进程停在 %1。</translation>
    </message>
    <message>
        <source>The analyzer&apos;s tree is cut short, so its totals are too low.</source>
        <translation>分析器的树不完整，因此总耗时偏低。</translation>
    </message>
    <message>
        <source>The file was left out. %1</source>
        <translation>该文件已略去。%1</translation>
    </message>
    <message>
        <source>Rows of the wrong width, or without a usable value where one is needed, were skipped.</source>
        <translation>列数不符或缺少必需值的行已跳过。</translation>
    </message>
    <message>
        <source>Bytes that are not UTF-8 were replaced.</source>
        <translation>非 UTF-8 的字节已替换。</translation>
    </message>
    <message>
        <source>The compressed data is cut short, damaged or followed by other bytes. All text before the fault was read.</source>
        <translation>压缩数据被截断、已损坏或其后带有多余字节。出错位置之前的文本已全部读取。</translation>
    </message>
    <message>
        <source>The trace was never closed, so its end may be missing. Every whole event was read.</source>
        <translation>Trace 未正常结束，末尾可能缺失。所有完整的事件均已读取。</translation>
    </message>
    <message>
        <source>The file ends inside an event, which was skipped. Every whole event was read.</source>
        <translation>文件在某个事件中途结束，该事件已跳过。所有完整的事件均已读取。</translation>
    </message>
    <message>
        <source>The start of the trace is missing. Every whole event was read.</source>
        <translation>Trace 的开头缺失。所有完整的事件均已读取。</translation>
    </message>
    <message>
        <source>Torn events or other text between events were skipped.</source>
        <translation>残缺的事件或事件之间的其他文本已跳过。</translation>
    </message>
    <message>
        <source>The trace is empty.</source>
        <translation>Trace 为空。</translation>
    </message>
    <message>
        <source>Backslashes that were not escaped were kept as written.</source>
        <translation>未转义的反斜杠已按原样保留。</translation>
    </message>
    <message>
        <source>Quotes in names that were not escaped were kept as written.</source>
        <translation>名称中未转义的引号已按原样保留。</translation>
    </message>
    <message>
        <source>Raw control characters in text were kept, and are shown as marks.</source>
        <translation>文本中的原始控制字符已保留，并以符号显示。</translation>
    </message>
    <message>
        <source>Values that are not JSON, such as NaN, were kept as text; missing ones as null.</source>
        <translation>NaN 等非 JSON 值已保留为文本；缺失的值记为 null。</translation>
    </message>
    <message>
        <source>Commas inside numbers were read as decimal points.</source>
        <translation>数字中的逗号已按小数点读取。</translation>
    </message>
    <message>
        <source>Damaged arguments or file information were kept as raw text.</source>
        <translation>损坏的参数或文件信息已保留为原始文本。</translation>
    </message>
    <message>
        <source>Events without a usable time were skipped.</source>
        <translation>没有可用时间的事件已跳过。</translation>
    </message>
    <message>
        <source>Slices without a usable duration were kept with zero length, and marked.</source>
        <translation>没有可用时长的切片已按零时长保留，并加以标注。</translation>
    </message>
    <message>
        <source>Events at time 0, long before all others, were kept but do not count in the trace&apos;s length.</source>
        <translation>位于时间 0、远早于其他事件的事件已保留，但不计入 Trace 的时长。</translation>
    </message>
    <message>
        <source>Slices that began and never ended were kept, and marked as unfinished.</source>
        <translation>开始后未结束的切片已保留，并标注为未完成。</translation>
    </message>
    <message>
        <source>Ends of slices that never began were skipped.</source>
        <translation>没有对应开始的切片结束事件已跳过。</translation>
    </message>
    <message>
        <source>Counter values that are not finite numbers were left as gaps.</source>
        <translation>不是有限数值的计数器值已留空。</translation>
    </message>
    <message>
        <source>Events without a known phase, or without the id that their phase needs, were skipped.</source>
        <translation>阶段（ph）未知或缺少该阶段所需 ID 的事件已跳过。</translation>
    </message>
    <message>
        <source>Cells that should hold a number and do not were left empty.</source>
        <translation>本应是数字却不是数字的单元格已留空。</translation>
    </message>
    <message>
        <source>The table is empty.</source>
        <translation>表格为空。</translation>
    </message>
    <message>
        <source>Steps lack kernels that they launched, as when the profiler&apos;s buffer is full. They are not counted.</source>
        <translation>一些迭代缺少其下发的 Kernel，例如 Profiler 的缓冲区已满。这些迭代不计入统计。</translation>
    </message>
    <message>
        <source>No range on the host is named %1, so it marks no steps.</source>
        <translation>主机上没有名为 %1 的区间，因此它没有标记任何迭代。</translation>
    </message>
    <message>
        <source>CUDA graphs were recorded as one kernel each. Profile with --cuda-graph-trace=node to see the kernels within.</source>
        <translation>每个 CUDA graph 被记录为一个 Kernel。用 --cuda-graph-trace=node 采集可看到其中的 Kernel。</translation>
    </message>
    <message>
        <source>The file is cut short or damaged. Every whole packet before that was read.</source>
        <translation>文件已截断或损坏。此前所有完整的数据包均已读取。</translation>
    </message>
    <message>
        <source>Packets of other kinds, such as the system&apos;s scheduling or samples, were passed over. What they show is missing here.</source>
        <translation>其他类型的数据包（如系统调度或采样）已跳过，其内容不在此显示。</translation>
    </message>
    <message>
        <source>The recorder lost packets. Those that built on them were skipped.</source>
        <translation>采集器丢失了数据包。依赖它们的数据包已跳过。</translation>
    </message>
    <message>
        <source>Hardware counters were collected, which runs kernels one at a time. The job is faster without them.</source>
        <translation>采集了硬件计数器，这会使 Kernel 逐个运行。不采集时作业更快。</translation>
    </message>
    <message>
        <source>Damaged events were skipped.</source>
        <translation>已跳过损坏的事件。</translation>
    </message>
    <message>
        <source>The file is cut short or damaged. Its whole planes were read, so devices or the host may be missing.</source>
        <translation>文件已截断或损坏。仅读取了完整的 plane，因此可能缺少设备或主机。</translation>
    </message>
    <message>
        <source>The profiler reported: %1</source>
        <translation>Profiler 报告：%1</translation>
    </message>
    <message>
        <source>Damaged planes or lines were skipped.</source>
        <translation>已跳过损坏的 plane 或 line。</translation>
    </message>
    <message>
        <source>This device only copies, so its steps are not counted.</source>
        <translation>此设备只做拷贝，因此其迭代不计入统计。</translation>
    </message>
    <message>
        <source>The snapshot is cut short. Its history no longer leads to its final state, so the two are shown apart, and either may be incomplete.</source>
        <translation>快照被截断。其历史记录不再通向最终状态，因此两者分开显示，且都可能不完整。</translation>
    </message>
    <message>
        <source>The history contradicts the final state, as when recording stopped before the dump. Levels may be too high.</source>
        <translation>历史记录与最终状态矛盾，例如记录在导出之前已停止。水位可能偏高。</translation>
    </message>
</context>
<context>
    <name>Nsys</name>
    <message>
        <source>Only NVIDIA&apos;s nsys can read this report, and it is not in PATH. Where it is installed, run this and open the result: %1</source>
        <translation>只有 NVIDIA 的 nsys 能读取此报告，但 PATH 中没有它。请在装有 nsys 的机器上运行以下命令并打开结果：%1</translation>
    </message>
    <message>
        <source>nsys could not export it: %1</source>
        <translation>nsys 无法导出它：%1</translation>
    </message>
</context>
<context>
    <name>OperatorSection</name>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Queue depth over time</source>
        <translation>队列深度随时间的变化</translation>
    </message>
    <message>
        <source>Queue use</source>
        <translation>队列使用率</translation>
    </message>
    <message>
        <source>with the use of each output queue</source>
        <translation>及各输出队列的使用率</translation>
    </message>
    <message>
        <source>Data flows from the sources to the consumer. A full queue before an operator and an empty one after it mark that operator as slow. Point at a marked operator for its numbers, and click a queue for its depth over time.</source>
        <translation>数据从数据源流向消费端。算子之前的队列满、之后的队列空，说明该算子慢。指向标出的算子可查看其数值，单击队列可查看其深度随时间的变化。</translation>
    </message>
    <message>
        <source>mean depth as a share of the capacity, from the source on</source>
        <translation>平均深度占容量的比例，从数据源起排列</translation>
    </message>
</context>
<context>
    <name>OperatorsCard</name>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>No operators were recorded.</source>
        <translation>未采集到算子。</translation>
    </message>
    <message>
        <source>Time by operator type</source>
        <translation>各算子类型的耗时</translation>
    </message>
    <message>
        <source>Top operator types</source>
        <translation>耗时最多的算子类型</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>by type, on the AI Core</source>
        <translation>按类型，AI Core</translation>
    </message>
    <message>
        <source>by type, on the AI CPU</source>
        <translation>按类型，AI CPU</translation>
    </message>
    <message>
        <source>by type, on the GPU</source>
        <translation>按类型，GPU</translation>
    </message>
    <message>
        <source>by type, on the host</source>
        <translation>按类型，主机</translation>
    </message>
    <message>
        <source>by type</source>
        <translation>按类型</translation>
    </message>
    <message>
        <source>in step %1</source>
        <translation>迭代 %1 内</translation>
    </message>
    <message>
        <source>per step</source>
        <translation>每迭代</translation>
    </message>
    <message>
        <source>in all</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>%1×</source>
        <translation>%1 次</translation>
    </message>
    <message>
        <source>Executions in all: %1
Time in all: %2 µs</source>
        <translation>总执行次数：%1
总耗时：%2 µs</translation>
    </message>
    <message>
        <source>The five classes or types of operator that take the most time, and all the others together. Shares are of the time of all, which may run side by side.</source>
        <translation>耗时最多的五种算子类别或类型，以及其余全部。占比以总耗时为基数，各项可能并行运行。</translation>
    </message>
    <message>
        <source>by class, on the device</source>
        <translation>按类别，在设备上</translation>
    </message>
    <message>
        <source>by class, on %1</source>
        <translation>按类别，在 %1 上</translation>
    </message>
</context>
<context>
    <name>OperatorsPage</name>
    <message>
        <source>Kind of work</source>
        <translation>任务类别</translation>
    </message>
    <message>
        <source>Grouping</source>
        <translation>分组方式</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>By type</source>
        <translation>按类型</translation>
    </message>
    <message>
        <source>By name and input shapes</source>
        <translation>按名称和输入 Shape</translation>
    </message>
    <message>
        <source>Table as CSV…</source>
        <translation>表格（CSV）…</translation>
    </message>
    <message>
        <source>Chart as picture…</source>
        <translation>图表（图片）…</translation>
    </message>
    <message>
        <source>There is nothing of this kind in the chosen steps.</source>
        <translation>所选迭代中没有此类任务。</translation>
    </message>
    <message>
        <source>Device kernels</source>
        <translation>设备 Kernel</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Operator types</source>
        <translation>算子类型</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>All by category</source>
        <translation>全部（按分类）</translation>
    </message>
    <message>
        <source>This rank has no operators</source>
        <translation>此 Rank 没有算子</translation>
    </message>
    <message>
        <source>Top types</source>
        <translation>耗时最多的类型</translation>
    </message>
</context>
<context>
    <name>Outline</name>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Allocated on %1</source>
        <translation>%1 上已分配</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>Queue depth, %1</source>
        <translation>队列深度，%1</translation>
    </message>
    <message>
        <source>Launch delay, %1</source>
        <translation>下发时延，%1</translation>
    </message>
    <message>
        <source>Process %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>汇总</translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation>线程 %1</translation>
    </message>
    <message>
        <source>Instants · %1</source>
        <translation>瞬时事件 · %1</translation>
    </message>
    <message>
        <source>Async · %1</source>
        <translation>异步 · %1</translation>
    </message>
</context>
<context>
    <name>Output</name>
    <message>
        <source>This file is part of the profile. Choose another name.</source>
        <translation>此文件是性能数据的一部分。请另选文件名。</translation>
    </message>
    <message>
        <source>This file is a profile, or part of one. Choose another name, or remove it first.</source>
        <translation>此文件是性能数据或其一部分。请换一个名称，或先删除它。</translation>
    </message>
    <message>
        <source>This is a binary file, and may be a profile. Choose another name, or remove it first.</source>
        <translation>这是二进制文件，可能是性能数据。请换一个名称，或先删除它。</translation>
    </message>
</context>
<context>
    <name>Pages</name>
    <message>
        <source>Overview</source>
        <translation>总览</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>集群</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Data pipeline</source>
        <translation>数据流水线</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Call tree</source>
        <translation>调用树</translation>
    </message>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>效率</translation>
    </message>
</context>
<context>
    <name>PathSwitch</name>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>Dims all that does not set the step&apos;s length. N and Shift+N walk along the path.</source>
        <translation>淡化所有不决定迭代时长的内容。按 N 和 Shift+N 沿路径移动。</translation>
    </message>
    <message>
        <source>Show or hide the critical path</source>
        <translation>显示或隐藏关键路径</translation>
    </message>
    <message>
        <source>Next on the critical path</source>
        <translation>关键路径上的下一项</translation>
    </message>
    <message>
        <source>Previous on the critical path</source>
        <translation>关键路径上的上一项</translation>
    </message>
    <message>
        <source>There are no steps with kernels or operators to replay.</source>
        <translation>没有包含 Kernel 或算子的迭代可供回放。</translation>
    </message>
</context>
<context>
    <name>PeaksEditor</name>
    <message>
        <source>16-bit TFLOP/s</source>
        <translation>16 位 TFLOP/s</translation>
    </message>
    <message>
        <source>32-bit TFLOP/s</source>
        <translation>32 位 TFLOP/s</translation>
    </message>
    <message>
        <source>TF32 TFLOP/s</source>
        <translation>TF32 TFLOP/s</translation>
    </message>
    <message>
        <source>8-bit TFLOP/s</source>
        <translation>8 位 TFLOP/s</translation>
    </message>
    <message>
        <source>Memory, GB/s</source>
        <translation>内存带宽，GB/s</translation>
    </message>
    <message>
        <source>Peaks of the device</source>
        <translation>设备峰值</translation>
    </message>
    <message>
        <source>Enter dense rates. Data sheets often give sparse ones, which are twice as high.</source>
        <translation>请输入稠密算力。数据手册常给出稀疏算力，其数值是稠密的两倍。</translation>
    </message>
    <message>
        <source>%1, as known</source>
        <translation>%1（已知值）</translation>
    </message>
    <message>
        <source>Not known</source>
        <translation>未知</translation>
    </message>
</context>
<context>
    <name>Pipeline</name>
    <message>
        <source>The pipeline has more than %1 operators.</source>
        <translation>数据流水线的算子数超过 %1。</translation>
    </message>
    <message>
        <source>Two pipeline operators have the id %1.</source>
        <translation>数据流水线中有两个算子的 ID 都是 %1。</translation>
    </message>
    <message>
        <source>The pipeline has no operator with the id 0.</source>
        <translation>数据流水线中没有 ID 为 0 的算子。</translation>
    </message>
    <message>
        <source>The pipeline is no tree: operator %1 is in a cycle or feeds two others.</source>
        <translation>数据流水线不是树：算子 %1 位于环中，或同时向两个算子输出。</translation>
    </message>
</context>
<context>
    <name>PipelineCharts</name>
    <message>
        <source>mean depth %1 of %2</source>
        <translation>平均深度 %1 / %2</translation>
    </message>
    <message>
        <source>mean depth %1</source>
        <translation>平均深度 %1</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>%1: mean %2</source>
        <translation>%1：平均 %2</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>采样点</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户态</translation>
    </message>
    <message>
        <source>System</source>
        <translation>内核态</translation>
    </message>
    <message>
        <source>%1 %2%</source>
        <translation>%1 %2%</translation>
    </message>
    <message>
        <source>Host queue by batch</source>
        <translation>各批次的主机队列</translation>
    </message>
    <message>
        <source>Device queue by batch</source>
        <translation>各批次的数据队列</translation>
    </message>
    <message>
        <source>Batch times</source>
        <translation>批次耗时</translation>
    </message>
    <message>
        <source>Get</source>
        <translation>取数据</translation>
    </message>
    <message>
        <source>Push</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Both</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Get next by batch</source>
        <translation>各批次的取数据耗时</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Input by step</source>
        <translation>各迭代的数据输入</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Data loader</source>
        <translation>数据加载器</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Step interval by step</source>
        <translation>各迭代的迭代间隙</translation>
    </message>
    <message numerus="yes">
        <source>%1, %Ln workers</source>
        <translation>
            <numerusform>%1，%Ln 个工作线程</numerusform>
        </translation>
    </message>
    <message>
        <source>Output queue of %1</source>
        <translation>%1 的输出队列</translation>
    </message>
    <message>
        <source>Its samples were not recorded.</source>
        <translation>未记录其采样。</translation>
    </message>
    <message>
        <source>This operator has no queue of its own.</source>
        <translation>此算子没有自己的队列。</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>已占用</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Cores: %1 · runnable processes: %2 · context switches: %3 · samples: %4</source>
        <translation>核数：%1 · 可运行进程数：%2 · 上下文切换：%3 · 采样数：%4</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>I/O</source>
        <translation>I/O</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>All operators</source>
        <translation>全部算子</translation>
    </message>
</context>
<context>
    <name>PipelinePage</name>
    <message>
        <source>Export MindSpore files</source>
        <translation>导出 MindSpore 文件</translation>
    </message>
    <message>
        <source>Queues of the pipeline</source>
        <translation>数据流水线的队列</translation>
    </message>
    <message>
        <source>Pipeline summary</source>
        <translation>数据流水线汇总</translation>
    </message>
    <message>
        <source>Dataset stages</source>
        <translation>数据集阶段</translation>
    </message>
    <message>
        <source>No input pipeline was recorded.</source>
        <translation>未采集数据流水线。</translation>
    </message>
    <message>
        <source>rank %1, whole capture</source>
        <translation>Rank %1，整个采集区间</translation>
    </message>
    <message>
        <source>The host and device queues were not recorded.</source>
        <translation>未采集主机队列和数据队列。</translation>
    </message>
    <message>
        <source>What was recorded meets none of the rules.</source>
        <translation>已采集的数据未触发任何规则。</translation>
    </message>
    <message>
        <source>Data pipeline</source>
        <translation>数据流水线</translation>
    </message>
    <message>
        <source>Bottlenecks and advice</source>
        <translation>瓶颈与建议</translation>
    </message>
    <message>
        <source>MindSpore pipeline files…</source>
        <translation>MindSpore 数据流水线文件…</translation>
    </message>
</context>
<context>
    <name>PipelineRules</name>
    <message>
        <source>%1 uses %2% CPU per worker, which is over 75%, with num_parallel_workers at %3.</source>
        <translation>%1 每个工作线程的 CPU 利用率为 %2%，超过 75%，当前 num_parallel_workers 为 %3。</translation>
    </message>
    <message>
        <source>Raise num_parallel_workers above %1.</source>
        <translation>将 num_parallel_workers 增大到 %1 以上。</translation>
    </message>
    <message>
        <source>%1 uses %2% CPU per worker, which is under 20%, with num_parallel_workers at %3.</source>
        <translation>%1 每个工作线程的 CPU 利用率为 %2%，低于 20%，当前 num_parallel_workers 为 %3。</translation>
    </message>
    <message>
        <source>The workers are mostly idle, so fewer than %1 would do.</source>
        <translation>工作线程多数时间空闲，少于 %1 个即可。</translation>
    </message>
    <message>
        <source>%1 keeps its output queue %2% full, which is under 50%.</source>
        <translation>%1 的输出队列使用率为 %2%，低于 50%。</translation>
    </message>
    <message>
        <source>The source cannot keep up. Raising num_parallel_workers above %1 may speed up reading.</source>
        <translation>数据源供给不足。将 num_parallel_workers 增大到 %1 以上可能加快读取。</translation>
    </message>
    <message>
        <source>%1 finds the queue of %2 empty %3% of the time, which is over 60%.</source>
        <translation>%1 有 %3% 的时间遇到 %2 的队列为空，超过 60%。</translation>
    </message>
    <message>
        <source>The device waits whenever the host has nothing to send, so the dataset limits training. Speed up the operators before this one.</source>
        <translation>主机无数据可发时设备就得等待，因此数据集限制了训练速度。请加快此算子之前的算子。</translation>
    </message>
    <message>
        <source>%1 keeps its output queue %2% full, while its input %3 keeps its own %4% full.</source>
        <translation>%1 的输出队列使用率为 %2%，而其输入 %3 的队列使用率为 %4%。</translation>
    </message>
    <message>
        <source>Its input produces faster than it consumes. If its CPU use is low, raise prefetch_size, or num_parallel_workers above %1.</source>
        <translation>其输入的生产速度快于它的消费速度。如果其 CPU 利用率低，请增大 prefetch_size，或将 num_parallel_workers 增大到 %1 以上。</translation>
    </message>
    <message>
        <source>%1 uses only %2% CPU per worker, with the queue of its input %3 at %4% and its own at %5%.</source>
        <translation>%1 每个工作线程的 CPU 利用率仅为 %2%，其输入 %3 的队列使用率为 %4%，自身队列为 %5%。</translation>
    </message>
    <message>
        <source>Try a larger prefetch_size.</source>
        <translation>尝试增大 prefetch_size。</translation>
    </message>
    <message>
        <source>Tune num_parallel_workers, speed up the Python code, or move the data to MindRecord.</source>
        <translation>调整 num_parallel_workers、优化 Python 代码，或将数据转为 MindRecord。</translation>
    </message>
    <message>
        <source>Tune num_parallel_workers of this source.</source>
        <translation>调整此数据源的 num_parallel_workers。</translation>
    </message>
    <message>
        <source>Tune num_parallel_workers, or speed up transforms written in Python.</source>
        <translation>调整 num_parallel_workers，或优化用 Python 编写的数据变换。</translation>
    </message>
    <message>
        <source>Raise prefetch_size.</source>
        <translation>增大 prefetch_size。</translation>
    </message>
    <message>
        <source>This operator may hold the pipeline back.</source>
        <translation>此算子可能拖慢了数据流水线。</translation>
    </message>
    <message>
        <source>%1 keeps its output queue %2% full, which is under 60%.</source>
        <translation>%1 的输出队列使用率为 %2%，低于 60%。</translation>
    </message>
</context>
<context>
    <name>QueryLibrary</name>
    <message>
        <source>Saved queries</source>
        <translation>已保存的查询</translation>
    </message>
    <message>
        <source>Queries and tables</source>
        <translation>查询和表</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表</translation>
    </message>
</context>
<context>
    <name>RangePanel</name>
    <message>
        <source>Measure all tracks</source>
        <translation>统计全部泳道</translation>
    </message>
    <message>
        <source>Slices in the range</source>
        <translation>区间内的切片</translation>
    </message>
    <message>
        <source>No slice of these tracks lies in the range.</source>
        <translation>这些泳道在此区间内没有切片。</translation>
    </message>
    <message numerus="yes">
        <source>From %1 to %2, on %Ln tracks</source>
        <translation>
            <numerusform>%1 至 %2，共 %Ln 条泳道</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>RankMapSection</name>
    <message>
        <source>Ranks by step</source>
        <translation>各 Rank 逐迭代热力图</translation>
    </message>
    <message>
        <source>Ranks side by side</source>
        <translation>各 Rank 横向对比</translation>
    </message>
    <message>
        <source>Click a cell to select its rank and step; double-click to see it on the timeline. Drag to zoom.</source>
        <translation>单击单元格可选择其 Rank 和迭代；双击可在时间线上查看。拖动可缩放。</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Grouping</source>
        <translation>分组方式</translation>
    </message>
    <message>
        <source>Highest first</source>
        <translation>从高到低</translation>
    </message>
    <message>
        <source>Against its stage</source>
        <translation>相对所在 Stage</translation>
    </message>
    <message>
        <source>Subtracts the median of the rank&apos;s pipeline stage, as stages do different work.</source>
        <translation>各 Stage 的任务不同，因此减去该 Rank 所在流水线 Stage 的中位数。</translation>
    </message>
    <message>
        <source>Not grouped</source>
        <translation>不分组</translation>
    </message>
    <message>
        <source>By host</source>
        <translation>按主机</translation>
    </message>
    <message>
        <source>By pipeline stage</source>
        <translation>按流水线 Stage</translation>
    </message>
    <message>
        <source>By tensor-parallel group</source>
        <translation>按张量并行组</translation>
    </message>
    <message>
        <source>By pipeline-parallel group</source>
        <translation>按流水线并行组</translation>
    </message>
    <message>
        <source>By data-parallel group</source>
        <translation>按数据并行组</translation>
    </message>
    <message>
        <source>Against the median</source>
        <translation>相对中位数</translation>
    </message>
    <message>
        <source>Stage %1</source>
        <translation>Stage %1</translation>
    </message>
    <message>
        <source>Group of rank %1</source>
        <translation>Rank %1 所在组</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Rank %1, step %2</source>
        <translation>Rank %1，迭代 %2</translation>
    </message>
    <message>
        <source>Rank %1, all steps</source>
        <translation>Rank %1，全部迭代</translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks were not captured</source>
        <translation>
            <numerusform>有 %Ln 个 Rank 未采集</numerusform>
        </translation>
    </message>
    <message>
        <source>not captured: %1</source>
        <translation>未采集：%1</translation>
    </message>
    <message>
        <source>Rank %1 against the median of stage %2: %3.</source>
        <translation>Rank %1 相对 Stage %2 的中位数：%3。</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>Rank %1 against the median rank: %2.</source>
        <translation>Rank %1 相对各 Rank 的中位数：%2。</translation>
    </message>
    <message>
        <source>Its bubble is %1 and its exposed point-to-point time %2.</source>
        <translation>其气泡为 %1，未掩盖的点对点通信为 %2。</translation>
    </message>
    <message>
        <source>Its bubble is %1.</source>
        <translation>其气泡为 %1。</translation>
    </message>
</context>
<context>
    <name>RankPeaks</name>
    <message>
        <source>Peak per rank</source>
        <translation>各 Rank 的峰值</translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks</source>
        <translation>
            <numerusform>%Ln 个 Rank</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>the %1 fullest of %Ln ranks</source>
        <translation>
            <numerusform>%Ln 个 Rank 中用量最高的 %1 个</numerusform>
        </translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>已分配</translation>
    </message>
    <message>
        <source>Reserved beyond that</source>
        <translation>额外预留</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
</context>
<context>
    <name>RanksPage</name>
    <message>
        <source>Steps</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>No steps are recorded.</source>
        <translation>没有迭代记录。</translation>
    </message>
    <message>
        <source>the numbers behind the bars</source>
        <translation>柱条对应的数值</translation>
    </message>
    <message>
        <source>The chart of the ranks…</source>
        <translation>各 Rank 的图表…</translation>
    </message>
    <message>
        <source>The map of ranks by step…</source>
        <translation>各 Rank 逐迭代热力图…</translation>
    </message>
</context>
<context>
    <name>Remote</name>
    <message>
        <source>Cannot start %1: %2.</source>
        <translation>无法启动 %1：%2。</translation>
    </message>
    <message>
        <source>The paths of one run must all lie on one host.</source>
        <translation>一次运行的所有路径必须位于同一台主机上。</translation>
    </message>
    <message>
        <source>The connection to %1 was lost while the archive was on its way.</source>
        <translation>传输压缩包时，与 %1 的连接中断。</translation>
    </message>
    <message>
        <source>The run has changed since it was opened. Open it again.</source>
        <translation>该运行在打开后已发生变化。请重新打开。</translation>
    </message>
    <message>
        <source>The connection to %1 is closed.</source>
        <translation>与 %1 的连接已关闭。</translation>
    </message>
    <message>
        <source>The connection to %1 ends each time that this is asked. The program there may have run out of memory.</source>
        <translation>每次发出此请求，与 %1 的连接都会中断。那里的程序可能已耗尽内存。</translation>
    </message>
    <message>
        <source>The connection to %1 was lost. Connecting again…</source>
        <translation>与 %1 的连接已中断。正在重新连接…</translation>
    </message>
    <message>
        <source>The connection was lost, and is tried again and again. %1</source>
        <translation>连接已中断，正在不断重试。%1</translation>
    </message>
    <message>
        <source>The connection was lost. %1</source>
        <translation>连接已中断。%1</translation>
    </message>
    <message>
        <source>%1 sent data that is not valid.</source>
        <translation>%1 发送了无效的数据。</translation>
    </message>
    <message>
        <source>The program could not be copied to %1: %2</source>
        <translation>无法将程序复制到 %1：%2</translation>
    </message>
    <message>
        <source>%1 has no stepscope-cli in its PATH.</source>
        <translation>%1 的 PATH 中没有 stepscope-cli。</translation>
    </message>
    <message>
        <source>%1 has %2, which is another build than this one, %3.</source>
        <translation>%1 上是 %2，与此处的构建 %3 不同。</translation>
    </message>
    <message>
        <source>There is no build here to copy for %1 on %2. Install one there, or set STEPSCOPE_BUILDS to a folder that holds %3.</source>
        <translation>这里没有适用于 %2 上 %1 的构建可供复制。请在该主机上安装，或将 STEPSCOPE_BUILDS 设为包含 %3 的文件夹。</translation>
    </message>
    <message>
        <source>Cannot connect to %1: %2</source>
        <translation>无法连接到 %1：%2</translation>
    </message>
</context>
<context>
    <name>Replay</name>
    <message>
        <source>The profile has no steps with kernels or operators to replay.</source>
        <translation>性能数据中没有包含 Kernel 或算子的迭代可供回放。</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Loader</source>
        <translation>数据加载</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>The replay of the unchanged run takes %1 instead of the recorded %2, so its predictions are rough.</source>
        <translation>未作改动的回放耗时 %1，而记录值为 %2，因此预测较为粗略。</translation>
    </message>
    <message>
        <source>%1 matches no kernel, operator, module or annotation in the replayed steps of those ranks.</source>
        <translation>在这些 Rank 被回放的迭代中，%1 不匹配任何 Kernel、算子、模块或标注。</translation>
    </message>
    <message>
        <source>%1 is not NAME=FACTOR or NAME=FACTOR@RANKS, with a factor from 0 to 1000 and ranks such as 0,4-7.</source>
        <translation>%1 不是 NAME=FACTOR 或 NAME=FACTOR@RANKS 的形式；系数应在 0 到 1000 之间，Rank 形如 0,4-7。</translation>
    </message>
</context>
<context>
    <name>Reports</name>
    <message>
        <source>Give the tensor, pipeline and data-parallel sizes, each from 1 to %1, as in 8,4,32.</source>
        <translation>请给出张量并行、流水线并行和数据并行的大小，各取 1 至 %1，如 8,4,32。</translation>
    </message>
    <message>
        <source>Step time</source>
        <translation>迭代耗时</translation>
    </message>
    <message>
        <source>The length of the step&apos;s window.</source>
        <translation>迭代窗口的长度。</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>The time in which a compute kernel ran.</source>
        <translation>有计算 Kernel 在执行的时间。</translation>
    </message>
    <message>
        <source>Communication, not overlapped</source>
        <translation>通信未掩盖</translation>
    </message>
    <message>
        <source>Communication with no computing beside it.</source>
        <translation>未被计算掩盖的通信。</translation>
    </message>
    <message>
        <source>Communication, overlapped</source>
        <translation>通信已掩盖</translation>
    </message>
    <message>
        <source>Communication during computing.</source>
        <translation>与计算同时进行的通信。</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>The time with neither computing nor communication.</source>
        <translation>既无计算也无通信的时间。</translation>
    </message>
    <message>
        <source>Preparing</source>
        <translation>预处理</translation>
    </message>
    <message>
        <source>From the host&apos;s start of the step to its first kernel.</source>
        <translation>从主机开始该迭代到其第一个 Kernel。</translation>
    </message>
    <message>
        <source>Stage time</source>
        <translation>Stage 耗时</translation>
    </message>
    <message>
        <source>Bubble</source>
        <translation>气泡</translation>
    </message>
    <message>
        <source>The time in receive operations, as the exporter defines it; batched sends and receives are not in it.</source>
        <translation>接收算子的耗时，与导出工具的定义一致；不含批量发送和接收。</translation>
    </message>
    <message>
        <source>Exposed point-to-point</source>
        <translation>点对点未掩盖</translation>
    </message>
    <message>
        <source>Sends and receives, batched ones too, with no computing beside them.</source>
        <translation>未被计算掩盖的发送和接收，含批量收发。</translation>
    </message>
    <message>
        <source>Exposed collectives</source>
        <translation>集合通信未掩盖</translation>
    </message>
    <message>
        <source>Collectives with no computing beside them.</source>
        <translation>未被计算掩盖的集合通信。</translation>
    </message>
    <message>
        <source>Waiting for others</source>
        <translation>等待其他 Rank</translation>
    </message>
    <message>
        <source>The part of its communication before the last member arrived.</source>
        <translation>通信中最后一个成员到达之前的部分。</translation>
    </message>
    <message>
        <source>Waited for by others</source>
        <translation>被其他 Rank 等待</translation>
    </message>
    <message>
        <source>How long each other member waited for it in collectives, on average.</source>
        <translation>集合通信中其他成员平均各等待它多久。</translation>
    </message>
    <message>
        <source>Step interval</source>
        <translation>迭代间隙</translation>
    </message>
    <message>
        <source>From the end of the step before until forward begins.</source>
        <translation>从上一迭代结束到前向开始。</translation>
    </message>
    <message>
        <source>Forward and backward</source>
        <translation>前向和反向</translation>
    </message>
    <message>
        <source>From the start of forward to the end of backward.</source>
        <translation>从前向开始到反向结束。</translation>
    </message>
    <message>
        <source>Step tail</source>
        <translation>迭代拖尾</translation>
    </message>
    <message>
        <source>From the end of backward to the end of the step.</source>
        <translation>从反向结束到迭代结束。</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>内存峰值</translation>
    </message>
    <message>
        <source>The most that tensors held on its fullest device.</source>
        <translation>其用量最高的设备上张量占用内存的最大值。</translation>
    </message>
    <message>
        <source>Memory, of capacity</source>
        <translation>内存占容量比例</translation>
    </message>
    <message>
        <source>The peak reserved, or else allocated, as a share of the capacity.</source>
        <translation>预留峰值（若无则为分配峰值）占容量的比例。</translation>
    </message>
    <message>
        <source>FLOPs, of the busiest rank</source>
        <translation>FLOPs 相对最大值</translation>
    </message>
    <message>
        <source>Its floating-point operations as a share of the most on any rank.</source>
        <translation>其浮点运算量占各 Rank 最大值的比例。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>The operator, or the part of the step.</source>
        <translation>算子，或迭代的组成部分。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Where it runs. Host and device work overlap, so their changes do not add up.</source>
        <translation>执行位置。主机与设备的任务相互重叠，因此二者的变化不能相加。</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>Its own time in a step of one rank of the baseline.</source>
        <translation>它在基线的单个 Rank、单个迭代中的自身耗时。</translation>
    </message>
    <message>
        <source>Current</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>Its own time in a step of one rank.</source>
        <translation>它在单个 Rank、单个迭代中的自身耗时。</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>Current less baseline: above zero is slower.</source>
        <translation>当前减去基线：大于零表示变慢。</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>One of slower, faster, added, removed, and noise for a difference within the noise.</source>
        <translation>取值为 slower（变慢）、faster（变快）、added（新增）、removed（移除）或 noise（差值在波动范围内）。</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>波动</translation>
    </message>
    <message>
        <source>The difference that its spread from step to step could explain; it takes three steps.</source>
        <translation>可由迭代间波动解释的差值；至少需要三个迭代。</translation>
    </message>
    <message>
        <source>Baseline calls</source>
        <translation>基线调用次数</translation>
    </message>
    <message>
        <source>Calls in a step of the baseline.</source>
        <translation>基线中每迭代的调用次数。</translation>
    </message>
    <message>
        <source>Current calls</source>
        <translation>当前调用次数</translation>
    </message>
    <message>
        <source>Calls in a step.</source>
        <translation>每迭代的调用次数。</translation>
    </message>
    <message>
        <source>Compare with this rank, of the baseline or else of the same run.</source>
        <translation>与此 Rank 比对；它取自基线，无基线时取自同一运行记录。</translation>
    </message>
    <message>
        <source>Compare with this step, of the baseline or else of the same run.</source>
        <translation>与此迭代比对；它取自基线，无基线时取自同一运行记录。</translation>
    </message>
    <message>
        <source>Durations and counters by category, like MXNet&apos;s aggregate table.</source>
        <translation>按类别统计的耗时和计数器，类似 MXNet 的聚合统计表。</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>The category of the calls, or the process of a counter.</source>
        <translation>调用的分类，或计数器所属的进程。</translation>
    </message>
    <message>
        <source>The name of the calls or of the counter.</source>
        <translation>调用或计数器的名称。</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Calls, or samples of a counter.</source>
        <translation>调用次数，或计数器的采样数。</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>The sum of the durations of all calls.</source>
        <translation>全部调用的耗时之和。</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>Its shortest call.</source>
        <translation>最短一次调用的耗时。</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>Its longest call.</source>
        <translation>最长一次调用的耗时。</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>The mean duration of its calls.</source>
        <translation>各次调用的平均耗时。</translation>
    </message>
    <message>
        <source>Last value</source>
        <translation>最终值</translation>
    </message>
    <message>
        <source>The latest value in time.</source>
        <translation>时间上最晚的值。</translation>
    </message>
    <message>
        <source>Min value</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>The lowest value.</source>
        <translation>最小的值。</translation>
    </message>
    <message>
        <source>Max value</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>The highest value.</source>
        <translation>最大的值。</translation>
    </message>
    <message>
        <source>Half range</source>
        <translation>半极差</translation>
    </message>
    <message>
        <source>Half of highest less lowest, which MXNet prints as a counter&apos;s average.</source>
        <translation>最大值与最小值之差的一半，MXNet 将其输出为计数器的平均值。</translation>
    </message>
    <message>
        <source>What each category is sorted by.</source>
        <translation>各分类内的排序依据。</translation>
    </message>
    <message>
        <source>The direction of that order.</source>
        <translation>排序方向。</translation>
    </message>
    <message>
        <source>Tree</source>
        <translation>树</translation>
    </message>
    <message>
        <source>Its tree, counted from 0. Trees overlap in time: do not add them.</source>
        <translation>所在的树，从 0 起编号。各棵树在时间上重叠，请勿相加。</translation>
    </message>
    <message>
        <source>Tree name</source>
        <translation>树名称</translation>
    </message>
    <message>
        <source>The thread or the part of a log that the tree is of.</source>
        <translation>该树对应的线程或日志片段。</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>0 for a root. The parent is the nearest row above with a smaller depth.</source>
        <translation>根为 0。父节点是上方最近的深度更小的行。</translation>
    </message>
    <message>
        <source>The name that the calls on this path share.</source>
        <translation>此路径上各调用的共同名称。</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>The calls on this path.</source>
        <translation>此路径上的调用次数。</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>The time in these calls and their callees.</source>
        <translation>这些调用及其被调用方的耗时。</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>The total as a part of its tree.</source>
        <translation>总耗时在所在树中的占比。</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>The time in these calls less that in their direct callees.</source>
        <translation>这些调用的耗时减去其直接被调用方的耗时。</translation>
    </message>
    <message>
        <source>Parallel</source>
        <translation>并行</translation>
    </message>
    <message>
        <source>Set if it ran in a parallel region, where only the longest call is timed.</source>
        <translation>是否在并行区域中执行；并行区域只对最长的调用计时。</translation>
    </message>
    <message>
        <source>Longest call</source>
        <translation>最长调用</translation>
    </message>
    <message>
        <source>The duration of the longest of these calls.</source>
        <translation>这些调用中最长一次的耗时。</translation>
    </message>
    <message>
        <source>Change per step</source>
        <translation>每迭代变化</translation>
    </message>
    <message>
        <source>Its total per step less the baseline&apos;s: positive is slower.</source>
        <translation>每迭代总耗时减去基线值：正数表示变慢。</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>The step in which it started or was launched.</source>
        <translation>它开始或被下发时所在的迭代。</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>The name of its thread or stream, or else the id.</source>
        <translation>所在线程或 Stream 的名称，无名称时为 ID。</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>From the rank&apos;s first event.</source>
        <translation>从该 Rank 的第一个事件起算。</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>From its start to its end.</source>
        <translation>从开始到结束的时间。</translation>
    </message>
    <message>
        <source>Its duration less that of its direct callees.</source>
        <translation>其耗时减去直接被调用方的耗时。</translation>
    </message>
    <message>
        <source>Device time</source>
        <translation>设备耗时</translation>
    </message>
    <message>
        <source>The duration of the device work that it and its callees launched.</source>
        <translation>它及其被调用方下发的设备侧任务的耗时。</translation>
    </message>
    <message>
        <source>One of device, host, runtime, python, annotation and other.</source>
        <translation>取值为 device（设备）、host（主机）、runtime（运行时）、python、annotation（打点标注）或 other（其他）。</translation>
    </message>
    <message>
        <source>Which tree of the log it is in. Trees overlap: do not add them.</source>
        <translation>位于日志中的哪棵树。各棵树相互重叠，请勿相加。</translation>
    </message>
    <message>
        <source>The name that its calls share; when grouped by type, the type.</source>
        <translation>各调用的共同名称；按类型分组时为类型。</translation>
    </message>
    <message>
        <source>The category as written.</source>
        <translation>文件中所写的分类。</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>The operator&apos;s type.</source>
        <translation>算子的类型。</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入 Shape</translation>
    </message>
    <message>
        <source>The shapes that its calls share, when grouped by shapes.</source>
        <translation>按 Shape 分组时，各调用共同的 Shape。</translation>
    </message>
    <message>
        <source>Every call, recursive ones included.</source>
        <translation>全部调用，含递归调用。</translation>
    </message>
    <message>
        <source>The time in its calls and their callees; recursion counts once.</source>
        <translation>其调用及被调用方的耗时；递归只计一次。</translation>
    </message>
    <message>
        <source>The time in its calls less that in their direct callees.</source>
        <translation>其调用的耗时减去直接被调用方的耗时。</translation>
    </message>
    <message>
        <source>Its part of the self time of all work of its kind.</source>
        <translation>在同类任务的自身耗时总和中的占比。</translation>
    </message>
    <message>
        <source>Its self time per step less the baseline&apos;s: positive is slower.</source>
        <translation>每迭代自身耗时减去基线值：正数表示变慢。</translation>
    </message>
    <message>
        <source>Baseline per step</source>
        <translation>基线每迭代</translation>
    </message>
    <message>
        <source>Its self time per step in the baseline.</source>
        <translation>它在基线中每迭代的自身耗时。</translation>
    </message>
    <message>
        <source>Now per step</source>
        <translation>当前每迭代</translation>
    </message>
    <message>
        <source>Its self time per step in this run.</source>
        <translation>它在此运行记录中每迭代的自身耗时。</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Half of its calls take at most this long.</source>
        <translation>半数调用的耗时不超过此值。</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>99 in 100 of its calls take at most this long.</source>
        <translation>99% 的调用耗时不超过此值。</translation>
    </message>
    <message>
        <source>From the profile: the value of its longest call.</source>
        <translation>取自性能数据：最长一次调用的值。</translation>
    </message>
    <message>
        <source>The profiler&apos;s own operator tables, with FLOPs. They cover the whole capture.</source>
        <translation>Profiler 自带的算子表，含 FLOPs，覆盖整个采集区间。</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>执行单元</translation>
    </message>
    <message>
        <source>One of ai_core, ai_cpu, pynative, gpu, gpu_kernel and cpu.</source>
        <translation>取值为 ai_core、ai_cpu、pynative、gpu、gpu_kernel 或 cpu。</translation>
    </message>
    <message>
        <source>The operator&apos;s or kernel&apos;s short name.</source>
        <translation>算子或 Kernel 的简称。</translation>
    </message>
    <message>
        <source>How often it ran.</source>
        <translation>执行的次数。</translation>
    </message>
    <message>
        <source>Its part of its unit&apos;s time.</source>
        <translation>在所在执行单元耗时中的占比。</translation>
    </message>
    <message>
        <source>Dispatch</source>
        <translation>分发耗时</translation>
    </message>
    <message>
        <source>The mean time to hand a call to the AI CPU.</source>
        <translation>将一次调用交给 AI CPU 的平均耗时。</translation>
    </message>
    <message>
        <source>CUDA time</source>
        <translation>CUDA 耗时</translation>
    </message>
    <message>
        <source>The time of a GPU operator&apos;s CUDA activities.</source>
        <translation>GPU 算子的 CUDA 活动耗时。</translation>
    </message>
    <message>
        <source>CUDA calls</source>
        <translation>CUDA 调用次数</translation>
    </message>
    <message>
        <source>The number of those activities.</source>
        <translation>这些活动的数量。</translation>
    </message>
    <message>
        <source>MFLOP</source>
        <translation>MFLOP</translation>
    </message>
    <message>
        <source>Millions of floating-point operations.</source>
        <translation>浮点运算次数，以百万次计。</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>Billions of floating-point operations a second.</source>
        <translation>每秒浮点运算次数，以十亿次计。</translation>
    </message>
    <message>
        <source>Utilization</source>
        <translation>利用率</translation>
    </message>
    <message>
        <source>That rate as a part of the peak rate.</source>
        <translation>该速率占峰值算力的比例。</translation>
    </message>
    <message>
        <source>Cube MFLOP</source>
        <translation>Cube MFLOP</translation>
    </message>
    <message>
        <source>Millions of floating-point operations on the cube unit.</source>
        <translation>Cube 单元上的浮点运算次数，以百万次计。</translation>
    </message>
    <message>
        <source>Cube GFLOP/s</source>
        <translation>Cube GFLOP/s</translation>
    </message>
    <message>
        <source>Billions of floating-point operations a second on the cube unit.</source>
        <translation>Cube 单元上的每秒浮点运算次数，以十亿次计。</translation>
    </message>
    <message>
        <source>Cube utilization</source>
        <translation>Cube 利用率</translation>
    </message>
    <message>
        <source>Vector MFLOP</source>
        <translation>Vector MFLOP</translation>
    </message>
    <message>
        <source>Millions of floating-point operations on the vector unit.</source>
        <translation>Vector 单元上的浮点运算次数，以百万次计。</translation>
    </message>
    <message>
        <source>Vector GFLOP/s</source>
        <translation>Vector GFLOP/s</translation>
    </message>
    <message>
        <source>Billions of floating-point operations a second on the vector unit.</source>
        <translation>Vector 单元上的每秒浮点运算次数，以十亿次计。</translation>
    </message>
    <message>
        <source>Vector utilization</source>
        <translation>Vector 利用率</translation>
    </message>
    <message>
        <source>Full name</source>
        <translation>全名</translation>
    </message>
    <message>
        <source>The name with its scope; of a GPU kernel, that of its operator.</source>
        <translation>带作用域的名称；GPU Kernel 取其所属算子的名称。</translation>
    </message>
    <message>
        <source>Subgraph</source>
        <translation>子图</translation>
    </message>
    <message>
        <source>The part of the graph that it is in.</source>
        <translation>它在图中所属的部分。</translation>
    </message>
    <message>
        <source>Task type</source>
        <translation>任务类型</translation>
    </message>
    <message>
        <source>The kind of task, or the side that ran it.</source>
        <translation>任务的类型，或执行它的一侧。</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>Stream</translation>
    </message>
    <message>
        <source>The stream that it ran on.</source>
        <translation>执行它的 Stream。</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>The block dimensions of its launch.</source>
        <translation>下发时的 Block 维度。</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>Grid</translation>
    </message>
    <message>
        <source>The grid dimensions of its launch.</source>
        <translation>下发时的 Grid 维度。</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Type, shape and format of each input.</source>
        <translation>各输入的类型、Shape 和格式。</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Type, shape and format of each output.</source>
        <translation>各输出的类型、Shape 和格式。</translation>
    </message>
    <message>
        <source>Only the operators of this unit.</source>
        <translation>仅限此执行单元的算子。</translation>
    </message>
    <message>
        <source>Only the operators of this type.</source>
        <translation>仅限此类型的算子。</translation>
    </message>
    <message>
        <source>Floating-point work of the network and of its name scopes.</source>
        <translation>网络及其各作用域的浮点运算量。</translation>
    </message>
    <message>
        <source>Scope</source>
        <translation>作用域</translation>
    </message>
    <message>
        <source>A name scope, or total, cube or vector for one step of the whole network.</source>
        <translation>名称作用域；total、cube 或 vector 表示整网的一个迭代。</translation>
    </message>
    <message>
        <source>Within</source>
        <translation>所属作用域</translation>
    </message>
    <message>
        <source>The scope that holds it.</source>
        <translation>包含它的作用域。</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>The machine that it ran on.</source>
        <translation>它所在的机器。</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>Stage</translation>
    </message>
    <message>
        <source>Its stage of the pipeline, from 0.</source>
        <translation>所在的流水线 Stage，从 0 起编号。</translation>
    </message>
    <message>
        <source>Tensor group</source>
        <translation>张量并行组</translation>
    </message>
    <message>
        <source>The lowest rank of its tensor-parallel group.</source>
        <translation>所在张量并行组中最小的 Rank。</translation>
    </message>
    <message>
        <source>Pipeline group</source>
        <translation>流水线并行组</translation>
    </message>
    <message>
        <source>The lowest rank of its pipeline.</source>
        <translation>所在流水线中最小的 Rank。</translation>
    </message>
    <message>
        <source>Data group</source>
        <translation>数据并行组</translation>
    </message>
    <message>
        <source>The lowest rank of its data-parallel group.</source>
        <translation>所在数据并行组中最小的 Rank。</translation>
    </message>
    <message>
        <source>Computing over stage</source>
        <translation>计算（相对 Stage）</translation>
    </message>
    <message>
        <source>Its computing less the median of its pipeline stage, or of all ranks.</source>
        <translation>其计算耗时减去所在流水线 Stage（或全部 Rank）的中位数。</translation>
    </message>
    <message>
        <source>Free over stage</source>
        <translation>空闲（相对 Stage）</translation>
    </message>
    <message>
        <source>Its free time less the median of its pipeline stage, or of all ranks.</source>
        <translation>其空闲时间减去所在流水线 Stage（或全部 Rank）的中位数。</translation>
    </message>
    <message>
        <source>The ranks side by side, per step, with their place in the parallel layout.</source>
        <translation>各 Rank 每迭代的横向对比，及其在并行策略中的位置。</translation>
    </message>
    <message>
        <source>The tensor, pipeline and data-parallel sizes, as in 8,4,32, if the files lack them.</source>
        <translation>文件中没有时，用于给出张量并行、流水线并行和数据并行的大小，如 8,4,32。</translation>
    </message>
    <message>
        <source>Only the groups of this name.</source>
        <translation>仅限此名称的通信域。</translation>
    </message>
    <message>
        <source>Each collective, or send with its receive, matched across ranks.</source>
        <translation>跨 Rank 匹配后的每次集合通信，或每对发送与接收。</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Its number in this run, for the collective-ranks report.</source>
        <translation>它在此运行记录中的编号，供 collective-ranks 报表使用。</translation>
    </message>
    <message>
        <source>The step that launched it.</source>
        <translation>下发它的迭代。</translation>
    </message>
    <message>
        <source>The name as written.</source>
        <translation>文件中所写的名称。</translation>
    </message>
    <message>
        <source>What it does.</source>
        <translation>它执行的操作。</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>通信域</translation>
    </message>
    <message>
        <source>The name of its group, or else the group&apos;s members.</source>
        <translation>所在通信域的名称，无名称时为其成员。</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>How many members the group has, as far as the files show.</source>
        <translation>据文件所示，通信域的成员数。</translation>
    </message>
    <message>
        <source>Captured</source>
        <translation>已采集</translation>
    </message>
    <message>
        <source>How many of the ranks that took part were captured.</source>
        <translation>参与的 Rank 中已采集的数量。</translation>
    </message>
    <message>
        <source>Not captured</source>
        <translation>未采集</translation>
    </message>
    <message>
        <source>The known members whose part is not in the profile.</source>
        <translation>已知但不在性能数据中的成员。</translation>
    </message>
    <message>
        <source>Came last</source>
        <translation>最后到达</translation>
    </message>
    <message>
        <source>The captured member that started last, on aligned clocks.</source>
        <translation>时钟对齐后，已采集成员中最后开始的一个。</translation>
    </message>
    <message>
        <source>Waited for</source>
        <translation>被等待</translation>
    </message>
    <message>
        <source>The member with the shortest duration, or the uncaptured peer that it waited for.</source>
        <translation>耗时最短的成员，或它所等待的未采集对端。</translation>
    </message>
    <message>
        <source>Mean wait</source>
        <translation>平均等待</translation>
    </message>
    <message>
        <source>What waiting for that member cost each of the others on average.</source>
        <translation>其他成员平均各等待该成员多久。</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>The time from the last arrival to the end; with members missing it may hold waiting too.</source>
        <translation>从最后一个成员到达至结束的时间；成员不全时可能也包含等待。</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>最长</translation>
    </message>
    <message>
        <source>The duration on the member that waited longest.</source>
        <translation>等待最久的成员上的耗时。</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>消息大小</translation>
    </message>
    <message>
        <source>The size of the whole buffer.</source>
        <translation>整个缓冲区的大小。</translation>
    </message>
    <message>
        <source>Algorithm (GB/s)</source>
        <translation>算法带宽 (GB/s)</translation>
    </message>
    <message>
        <source>The message size over the transfer time.</source>
        <translation>消息大小除以传输耗时。</translation>
    </message>
    <message>
        <source>Bus (GB/s)</source>
        <translation>总线带宽 (GB/s)</translation>
    </message>
    <message>
        <source>The rate at which each member had to send, which compares with a link&apos;s speed.</source>
        <translation>每个成员所需的发送速率，可与链路速率比较。</translation>
    </message>
    <message>
        <source>There is no collective with the id %1.</source>
        <translation>没有 ID 为 %1 的集合通信。</translation>
    </message>
    <message>
        <source>Each rank&apos;s part in each collective, split into waiting and transfer.</source>
        <translation>各 Rank 在每次集合通信中的耗时，分为等待和传输。</translation>
    </message>
    <message>
        <source>The collective&apos;s number in the collectives report.</source>
        <translation>该集合通信在 collectives 报表中的编号。</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>The process of the job.</source>
        <translation>任务中的进程。</translation>
    </message>
    <message>
        <source>Group id</source>
        <translation>通信域 ID</translation>
    </message>
    <message>
        <source>The group&apos;s id in the files.</source>
        <translation>通信域在文件中的 ID。</translation>
    </message>
    <message>
        <source>Late by</source>
        <translation>落后时长</translation>
    </message>
    <message>
        <source>How long after the first member it started, on aligned clocks.</source>
        <translation>时钟对齐后，比最早的成员晚多久开始。</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Its duration less the transfer: the wait for the last arrival.</source>
        <translation>耗时减去传输，即等待最后到达者的时间。</translation>
    </message>
    <message>
        <source>Only the collective with this id.</source>
        <translation>仅限此 ID 的集合通信。</translation>
    </message>
    <message>
        <source>How long each rank waited in communication, and how long the others waited for it.</source>
        <translation>各 Rank 在通信中等待了多久，以及其他 Rank 等待了它多久。</translation>
    </message>
    <message>
        <source>Whether its profile is here; otherwise only its peers&apos; waits show it.</source>
        <translation>是否有它的性能数据；若没有，只能从对端的等待看出它。</translation>
    </message>
    <message>
        <source>Operations</source>
        <translation>通信次数</translation>
    </message>
    <message>
        <source>How many communication operations it ran.</source>
        <translation>它执行的通信算子数量。</translation>
    </message>
    <message>
        <source>How often it started last among the captured members, on aligned clocks.</source>
        <translation>时钟对齐后，它在已采集成员中最后开始的次数。</translation>
    </message>
    <message>
        <source>Median lateness</source>
        <translation>落后时长中位数</translation>
    </message>
    <message>
        <source>How long after the first member it usually started a collective.</source>
        <translation>它通常比最早的成员晚多久开始集合通信。</translation>
    </message>
    <message>
        <source>How long it waited for others; concurrent operations count once.</source>
        <translation>等待其他 Rank 的时间；并发的通信算子只计一次。</translation>
    </message>
    <message>
        <source>Sum of waits</source>
        <translation>等待之和</translation>
    </message>
    <message>
        <source>The waits of all its operations added up.</source>
        <translation>其全部通信算子的等待时间之和。</translation>
    </message>
    <message>
        <source>The rest of its time in communication.</source>
        <translation>其通信耗时的其余部分。</translation>
    </message>
    <message>
        <source>Clock offset</source>
        <translation>时钟偏移</translation>
    </message>
    <message>
        <source>What to add to its clock so that collectives end together.</source>
        <translation>为使集合通信同时结束，其时钟需加上的值。</translation>
    </message>
    <message>
        <source>The communication groups and their members.</source>
        <translation>各通信域及其成员。</translation>
    </message>
    <message>
        <source>The name of the group, or else its members.</source>
        <translation>通信域的名称，无名称时为其成员。</translation>
    </message>
    <message>
        <source>Members</source>
        <translation>成员</translation>
    </message>
    <message>
        <source>Its ranks, as far as the files show.</source>
        <translation>据文件所示，其包含的 Rank。</translation>
    </message>
    <message>
        <source>How many collectives and transfers it ran.</source>
        <translation>它执行的集合通信和点对点传输的次数。</translation>
    </message>
    <message>
        <source>The member that the others waited for longest.</source>
        <translation>被其他成员等待最久的成员。</translation>
    </message>
    <message>
        <source>The sum of its operations&apos; mean waits.</source>
        <translation>其各通信算子的平均等待之和。</translation>
    </message>
    <message>
        <source>The sum of its operations&apos; transfer times.</source>
        <translation>其各通信算子的传输耗时之和。</translation>
    </message>
    <message>
        <source>Why the step is slow, costliest cause first.</source>
        <translation>迭代慢的原因，代价最大的在前。</translation>
    </message>
    <message>
        <source>Severity</source>
        <translation>严重程度</translation>
    </message>
    <message>
        <source>A problem costs a material share of the step; a hint costs less, or is not certain.</source>
        <translation>“问题”占迭代耗时的比例可观；“提示”的代价较小，或尚不确定。</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>The test that found it.</source>
        <translation>发现它的检查项。</translation>
    </message>
    <message>
        <source>The one at fault; none if the ranks share the cause.</source>
        <translation>问题所在的 Rank；各 Rank 原因相同时为空。</translation>
    </message>
    <message>
        <source>Subject</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>The operator, link, stage, step or device concerned.</source>
        <translation>涉及的算子、链路、Stage、迭代或设备。</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>代价</translation>
    </message>
    <message>
        <source>The cost as a share of the mean step.</source>
        <translation>代价占平均迭代耗时的比例。</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>诊断结论</translation>
    </message>
    <message>
        <source>What was found, in one sentence.</source>
        <translation>用一句话说明发现了什么。</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>The numbers behind it.</source>
        <translation>作为依据的数值。</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>What to try.</source>
        <translation>可尝试的措施。</translation>
    </message>
    <message>
        <source>Which rules of the findings the profile allows to be checked.</source>
        <translation>根据性能数据可以检查哪些诊断规则。</translation>
    </message>
    <message>
        <source>The test.</source>
        <translation>检查项。</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>One of found, clear and unchecked.</source>
        <translation>取值为 found（发现问题）、clear（未发现）或 unchecked（未检查）。</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>What the profile lacks, and the profiler option that records it.</source>
        <translation>性能数据缺少的内容，以及可采集它的 Profiler 选项。</translation>
    </message>
    <message>
        <source>Why each stream, and the whole device, ran nothing between two kernels.</source>
        <translation>各 Stream 及整个设备在两个 Kernel 之间空闲的原因。</translation>
    </message>
    <message>
        <source>The stream; “all” is the time in which no stream ran anything.</source>
        <translation>Stream；“all”指所有 Stream 均空闲的时间。</translation>
    </message>
    <message>
        <source>Waiting for</source>
        <translation>等待对象</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>空隙数</translation>
    </message>
    <message>
        <source>How many gaps had this cause.</source>
        <translation>由此原因造成的空隙数量。</translation>
    </message>
    <message>
        <source>The sum of those gaps.</source>
        <translation>这些空隙的时长之和。</translation>
    </message>
    <message>
        <source>Of all the stream&apos;s gaps.</source>
        <translation>在该 Stream 全部空隙中的占比。</translation>
    </message>
    <message>
        <source>The longest of those gaps.</source>
        <translation>这些空隙中最长的一个。</translation>
    </message>
    <message>
        <source>The 200 longest times in which a device ran nothing, up to 20 for each rank and step.</source>
        <translation>设备最长的 200 段空闲，每个 Rank 的每个迭代最多 20 段。</translation>
    </message>
    <message>
        <source>The step of the kernel that ended the gap.</source>
        <translation>结束该空隙的 Kernel 所属的迭代。</translation>
    </message>
    <message>
        <source>Counted from the rank&apos;s first event.</source>
        <translation>从该 Rank 的第一个事件起算。</translation>
    </message>
    <message>
        <source>The cause, as in the idle report.</source>
        <translation>原因，同 idle 报表。</translation>
    </message>
    <message>
        <source>Host was in</source>
        <translation>主机正在执行</translation>
    </message>
    <message>
        <source>What the launching thread spent most of the gap in.</source>
        <translation>下发线程在该空隙的大部分时间里执行的内容。</translation>
    </message>
    <message>
        <source>For</source>
        <translation>持续</translation>
    </message>
    <message>
        <source>How much of the gap that took.</source>
        <translation>它在该空隙中所占的时长。</translation>
    </message>
    <message>
        <source>Next kernel</source>
        <translation>下一个 Kernel</translation>
    </message>
    <message>
        <source>The kernel that ended the gap.</source>
        <translation>结束该空隙的 Kernel。</translation>
    </message>
    <message>
        <source>Where that kernel ran.</source>
        <translation>该 Kernel 的执行位置。</translation>
    </message>
    <message>
        <source>Each stream&apos;s work and launch queue over the whole capture.</source>
        <translation>整个采集区间内各 Stream 的任务和下发队列。</translation>
    </message>
    <message>
        <source>The device&apos;s stream.</source>
        <translation>设备上的 Stream。</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel 数</translation>
    </message>
    <message>
        <source>How many kernels and copies it ran.</source>
        <translation>它执行的 Kernel 和拷贝的数量。</translation>
    </message>
    <message>
        <source>Busy</source>
        <translation>忙碌</translation>
    </message>
    <message>
        <source>The time in which it ran one.</source>
        <translation>它有任务在执行的时间。</translation>
    </message>
    <message>
        <source>Deepest queue</source>
        <translation>最大队列深度</translation>
    </message>
    <message>
        <source>The most kernels that were launched and had not started; near 0, the host is the limit.</source>
        <translation>已下发而未开始的 Kernel 的最大数量；接近 0 说明瓶颈在主机。</translation>
    </message>
    <message>
        <source>Median launch delay</source>
        <translation>下发时延中位数</translation>
    </message>
    <message>
        <source>From the end of a launch call to the start of its kernel.</source>
        <translation>从下发调用结束到其 Kernel 开始。</translation>
    </message>
    <message>
        <source>Longest launch delay</source>
        <translation>最长下发时延</translation>
    </message>
    <message>
        <source>The longest of those delays.</source>
        <translation>这些时延中最长的一个。</translation>
    </message>
    <message>
        <source>Delays over 100 µs</source>
        <translation>时延超过 100 µs</translation>
    </message>
    <message>
        <source>How many kernels were queued that long, which shows a busy device.</source>
        <translation>排队超过该时长的 Kernel 数量，可反映设备繁忙。</translation>
    </message>
    <message>
        <source>The kind of operator.</source>
        <translation>算子的类型。</translation>
    </message>
    <message>
        <source>Timestamp</source>
        <translation>时间戳</translation>
    </message>
    <message>
        <source>The start on the profile&apos;s own clock.</source>
        <translation>以性能数据自身时钟计的开始时间。</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>The gap since the end of the kernel that started before it.</source>
        <translation>距前一个开始的 Kernel 结束的空隙。</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>Block 数</translation>
    </message>
    <message>
        <source>How many blocks it was split into.</source>
        <translation>它被切分成的 Block 数量。</translation>
    </message>
    <message>
        <source>Dimensions of each input; semicolons separate tensors.</source>
        <translation>各输入的维度；张量之间以分号分隔。</translation>
    </message>
    <message>
        <source>Input types</source>
        <translation>输入类型</translation>
    </message>
    <message>
        <source>The data type of each input.</source>
        <translation>各输入的数据类型。</translation>
    </message>
    <message>
        <source>Input formats</source>
        <translation>输入格式</translation>
    </message>
    <message>
        <source>The memory layout of each input.</source>
        <translation>各输入的内存排布。</translation>
    </message>
    <message>
        <source>Output shapes</source>
        <translation>输出 Shape</translation>
    </message>
    <message>
        <source>Dimensions of each output.</source>
        <translation>各输出的维度。</translation>
    </message>
    <message>
        <source>Output types</source>
        <translation>输出类型</translation>
    </message>
    <message>
        <source>The data type of each output.</source>
        <translation>各输出的数据类型。</translation>
    </message>
    <message>
        <source>Output formats</source>
        <translation>输出格式</translation>
    </message>
    <message>
        <source>The memory layout of each output.</source>
        <translation>各输出的内存排布。</translation>
    </message>
    <message>
        <source>Accelerator core</source>
        <translation>加速核</translation>
    </message>
    <message>
        <source>The core as written, or the device and stream where the format has no cores.</source>
        <translation>文件中所写的加速核；格式中没有加速核时为设备和 Stream。</translation>
    </message>
    <message>
        <source>Every compute kernel, by start.</source>
        <translation>全部计算 Kernel，按开始时间排序。</translation>
    </message>
    <message>
        <source>Every communication operation, by start.</source>
        <translation>全部通信算子，按开始时间排序。</translation>
    </message>
    <message>
        <source>Overlapped</source>
        <translation>已掩盖</translation>
    </message>
    <message>
        <source>The part of it during computing.</source>
        <translation>其中与计算同时进行的部分。</translation>
    </message>
    <message>
        <source>Not overlapped</source>
        <translation>未掩盖</translation>
    </message>
    <message>
        <source>The part of it with no computing beside it.</source>
        <translation>其中未被计算掩盖的部分。</translation>
    </message>
    <message>
        <source>Computing time per accelerator core, longest first.</source>
        <translation>各加速核的计算耗时，从长到短排列。</translation>
    </message>
    <message>
        <source>How many compute kernels ran on it.</source>
        <translation>在其上执行的计算 Kernel 数量。</translation>
    </message>
    <message>
        <source>The sum of their durations.</source>
        <translation>它们的耗时之和。</translation>
    </message>
    <message>
        <source>Communication time per rank, with and without computing beside it.</source>
        <translation>各 Rank 的通信耗时，分为已掩盖和未掩盖。</translation>
    </message>
    <message>
        <source>How many communication operations ran.</source>
        <translation>执行的通信算子数量。</translation>
    </message>
    <message>
        <source>Sum of durations</source>
        <translation>耗时之和</translation>
    </message>
    <message>
        <source>More than the other two together where operations run concurrently.</source>
        <translation>通信算子并发执行时，会大于另外两项之和。</translation>
    </message>
    <message>
        <source>What went from each rank to each other one, by type of link.</source>
        <translation>各 Rank 发往其他各 Rank 的数据，按链路类型统计。</translation>
    </message>
    <message>
        <source>Link</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>The two ranks, as in 0-8.</source>
        <translation>两端的 Rank，如 0-8。</translation>
    </message>
    <message>
        <source>From</source>
        <translation>源</translation>
    </message>
    <message>
        <source>The rank that sent; empty if the files give only its position in a group.</source>
        <translation>发送端 Rank；文件只给出其在通信域中的位置时为空。</translation>
    </message>
    <message>
        <source>To</source>
        <translation>目的</translation>
    </message>
    <message>
        <source>The rank that received; the same rank for copies within a device.</source>
        <translation>接收端 Rank；设备内拷贝时与发送端相同。</translation>
    </message>
    <message>
        <source>Link type</source>
        <translation>链路类型</translation>
    </message>
    <message>
        <source>The transport, as the profiler names it.</source>
        <translation>传输方式，沿用 Profiler 的名称。</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>传输量</translation>
    </message>
    <message>
        <source>How much went over the link.</source>
        <translation>经过该链路的数据量。</translation>
    </message>
    <message>
        <source>The sum of its transfers&apos; durations; transfers may run in parallel.</source>
        <translation>各次传输的耗时之和；传输可能并行。</translation>
    </message>
    <message>
        <source>Bandwidth (GB/s)</source>
        <translation>带宽 (GB/s)</translation>
    </message>
    <message>
        <source>The bytes over the time.</source>
        <translation>传输量除以耗时。</translation>
    </message>
    <message>
        <source>Bandwidth by group, kind of operation and message size.</source>
        <translation>按通信域、通信类型和消息大小统计的带宽。</translation>
    </message>
    <message>
        <source>Messages up to</source>
        <translation>消息大小上限</translation>
    </message>
    <message>
        <source>The row holds messages of at most this size and more than half of it.</source>
        <translation>此行包含不超过此大小、且大于其一半的消息。</translation>
    </message>
    <message>
        <source>How many there were.</source>
        <translation>消息的数量。</translation>
    </message>
    <message>
        <source>The sum of their message sizes.</source>
        <translation>消息大小之和。</translation>
    </message>
    <message>
        <source>The sum of their transfer times.</source>
        <translation>传输耗时之和。</translation>
    </message>
    <message>
        <source>%1 is not a time in milliseconds.</source>
        <translation>%1 不是以毫秒计的时间。</translation>
    </message>
    <message>
        <source>The most memory that each device held.</source>
        <translation>各设备的内存峰值。</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Whose memory it is.</source>
        <translation>内存所属的设备。</translation>
    </message>
    <message>
        <source>Peak allocated</source>
        <translation>分配峰值</translation>
    </message>
    <message>
        <source>The most that tensors held.</source>
        <translation>张量占用内存的最大值。</translation>
    </message>
    <message>
        <source>Peak active</source>
        <translation>使用峰值</translation>
    </message>
    <message>
        <source>The most that tensors and streams still used.</source>
        <translation>张量和 Stream 仍在使用的内存的最大值。</translation>
    </message>
    <message>
        <source>Peak reserved</source>
        <translation>预留峰值</translation>
    </message>
    <message>
        <source>The largest size of the allocator&apos;s pool.</source>
        <translation>分配器内存池的最大值。</translation>
    </message>
    <message>
        <source>Peak of process</source>
        <translation>进程峰值</translation>
    </message>
    <message>
        <source>The largest sample of the whole process, which can miss short spikes.</source>
        <translation>整个进程的最大采样值，可能漏掉短暂的尖峰。</translation>
    </message>
    <message>
        <source>Static</source>
        <translation>静态内存</translation>
    </message>
    <message>
        <source>Weights and other memory that is held throughout, as the exporter reports it.</source>
        <translation>权重等全程占用的内存，取自导出工具的报告。</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>容量</translation>
    </message>
    <message>
        <source>All the memory that the device has.</source>
        <translation>设备的全部内存。</translation>
    </message>
    <message>
        <source>Of capacity</source>
        <translation>占容量比例</translation>
    </message>
    <message>
        <source>Allocations</source>
        <translation>分配次数</translation>
    </message>
    <message>
        <source>How many blocks were allocated in the whole capture.</source>
        <translation>整个采集区间内分配的内存块数量。</translation>
    </message>
    <message>
        <source>Releases</source>
        <translation>释放次数</translation>
    </message>
    <message>
        <source>How many blocks were released in the whole capture.</source>
        <translation>整个采集区间内释放的内存块数量。</translation>
    </message>
    <message>
        <source>The level of memory at the end of each step; a steady rise is a leak.</source>
        <translation>各迭代结束时的内存用量；持续上升即为泄漏。</translation>
    </message>
    <message>
        <source>The step&apos;s number.</source>
        <translation>迭代的编号。</translation>
    </message>
    <message>
        <source>Allocated at end</source>
        <translation>结束时已分配</translation>
    </message>
    <message>
        <source>What tensors held when the step ended.</source>
        <translation>迭代结束时张量占用的内存。</translation>
    </message>
    <message>
        <source>The difference from the end of the step before.</source>
        <translation>与上一迭代结束时的差值。</translation>
    </message>
    <message>
        <source>Reserved at end</source>
        <translation>结束时已预留</translation>
    </message>
    <message>
        <source>The size of the allocator&apos;s pool when the step ended.</source>
        <translation>迭代结束时分配器内存池的大小。</translation>
    </message>
    <message>
        <source>The blocks that were alive at one moment, by default at the peak.</source>
        <translation>某一时刻存活的内存块，默认为峰值时刻。</translation>
    </message>
    <message>
        <source>Made by</source>
        <translation>分配者</translation>
    </message>
    <message>
        <source>The operator that allocated it. What the level holds beyond the recorded blocks counts as from before the capture.</source>
        <translation>分配它的算子。用量中超出已记录内存块的部分，视为采集开始前分配，即“(before the capture)”。</translation>
    </message>
    <message>
        <source>The size of the block.</source>
        <translation>内存块的大小。</translation>
    </message>
    <message>
        <source>Allocated at</source>
        <translation>分配时间</translation>
    </message>
    <message>
        <source>Counted from the rank&apos;s first event; empty if it was before the capture.</source>
        <translation>从该 Rank 的第一个事件起算；早于采集开始时为空。</translation>
    </message>
    <message>
        <source>Released at</source>
        <translation>释放时间</translation>
    </message>
    <message>
        <source>Counted from the rank&apos;s first event; empty if it outlived the capture.</source>
        <translation>从该 Rank 的第一个事件起算；采集结束时仍未释放则为空。</translation>
    </message>
    <message>
        <source>From node</source>
        <translation>起始节点</translation>
    </message>
    <message>
        <source>Until node</source>
        <translation>终止节点</translation>
    </message>
    <message>
        <source>The memory that was alive at one moment, by the operator that allocated it.</source>
        <translation>某一时刻存活的内存，按分配它的算子统计。</translation>
    </message>
    <message>
        <source>The operator that allocated the blocks.</source>
        <translation>分配这些内存块的算子。“(before the capture)”指采集开始前分配，“(outside operators)”指在算子之外分配，“(static)”指静态内存。</translation>
    </message>
    <message>
        <source>Live blocks</source>
        <translation>存活块数</translation>
    </message>
    <message>
        <source>How many of its blocks were alive.</source>
        <translation>其存活的内存块数量。</translation>
    </message>
    <message>
        <source>The sum of their sizes.</source>
        <translation>它们的大小之和。</translation>
    </message>
    <message>
        <source>Only this device, such as NPU:0.</source>
        <translation>仅限此设备，如 NPU:0。</translation>
    </message>
    <message>
        <source>Only the blocks that this operator allocated.</source>
        <translation>仅限此算子分配的内存块。</translation>
    </message>
    <message>
        <source>What the calls of a row share; shapes means name and input shapes.</source>
        <translation>同一行中各调用的共同点；shapes 指名称和输入 Shape。</translation>
    </message>
    <message>
        <source>Only this kind of work.</source>
        <translation>仅限此类任务。</translation>
    </message>
    <message>
        <source>Calls merged by their path, each parent above its children.</source>
        <translation>按路径合并的调用，父节点位于其子节点上方。</translation>
    </message>
    <message>
        <source>Time on the host, or the device time that calls launched.</source>
        <translation>主机耗时，或调用所下发的设备耗时。</translation>
    </message>
    <message>
        <source>One tree for all threads, or one for each.</source>
        <translation>所有线程合为一棵树，或每个线程一棵。</translation>
    </message>
    <message>
        <source>Callers above their callees, or below them.</source>
        <translation>调用方位于被调用方的上方或下方。</translation>
    </message>
    <message>
        <source>The range and last value of each counter.</source>
        <translation>各计数器的取值范围和最终值。</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>The name of its process, or else the id.</source>
        <translation>所属进程的名称，无名称时为 ID。</translation>
    </message>
    <message>
        <source>The counter&apos;s series.</source>
        <translation>计数器的序列。</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>采样数</translation>
    </message>
    <message>
        <source>How many values were recorded.</source>
        <translation>记录的值的数量。</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>最终值</translation>
    </message>
    <message>
        <source>Calls and time of kernels, operators and other slices, by name.</source>
        <translation>Kernel、算子及其他切片的调用次数和耗时，按名称统计。</translation>
    </message>
    <message>
        <source>The same with median, p99, launched device time and the kernels&apos; hardware metrics. It reads every event.</source>
        <translation>同上，另含中位数、p99、下发的设备耗时和 Kernel 的硬件指标。需读取全部事件。</translation>
    </message>
    <message>
        <source>Each step&apos;s interval, forward and backward, and tail.</source>
        <translation>各迭代的迭代间隙、前向和反向以及迭代拖尾。</translation>
    </message>
    <message>
        <source>From the end of the previous step to the end of this one.</source>
        <translation>从上一迭代结束到本迭代结束。</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>迭代间隙</translation>
    </message>
    <message>
        <source>The wait for input, until forward begins.</source>
        <translation>前向开始之前等待输入的时间。</translation>
    </message>
    <message>
        <source>The network&apos;s computation; in inference, forward alone.</source>
        <translation>网络的计算；推理时仅有前向。</translation>
    </message>
    <message>
        <source>Tail</source>
        <translation>迭代拖尾</translation>
    </message>
    <message>
        <source>The rest of the step: gradient aggregation and the parameter update.</source>
        <translation>迭代的其余部分：梯度聚合和参数更新。</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>From the end of the interval until backward begins.</source>
        <translation>从迭代间隙结束到反向开始。</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>From the work of the first autograd node to that of the last.</source>
        <translation>从第一个 autograd 节点的任务到最后一个节点的任务。</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>The part of the tail that the optimizer&apos;s work spans.</source>
        <translation>迭代拖尾中优化器任务所跨的部分。</translation>
    </message>
    <message>
        <source>Data loader</source>
        <translation>数据加载器</translation>
    </message>
    <message>
        <source>The host&apos;s time in the data loader, whether or not the device waited.</source>
        <translation>主机在数据加载器中的耗时，不论设备是否在等待。</translation>
    </message>
    <message>
        <source>Copies to device</source>
        <translation>到设备的拷贝</translation>
    </message>
    <message>
        <source>The host-to-device copies that the step launched.</source>
        <translation>该迭代下发的主机到设备拷贝。</translation>
    </message>
    <message>
        <source>Time by operator type, on each unit.</source>
        <translation>各执行单元上各算子类型的耗时。</translation>
    </message>
    <message>
        <source>Where the operators ran.</source>
        <translation>算子的执行位置。</translation>
    </message>
    <message>
        <source>The operator&apos;s type, or its name if it has none.</source>
        <translation>算子的类型，无类型时为其名称。</translation>
    </message>
    <message>
        <source>How often operators of this type ran.</source>
        <translation>此类型算子的执行次数。</translation>
    </message>
    <message>
        <source>The total divided by the count.</source>
        <translation>总耗时除以次数。</translation>
    </message>
    <message>
        <source>Of the time of all types on the unit.</source>
        <translation>在该执行单元所有类型总耗时中的占比。</translation>
    </message>
    <message>
        <source>How much each rank&apos;s timeline holds.</source>
        <translation>各 Rank 时间线的数据量。</translation>
    </message>
    <message>
        <source>Total time</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>The sum of the operators&apos; durations, over all streams.</source>
        <translation>所有 Stream 上算子的耗时之和。</translation>
    </message>
    <message>
        <source>Streams</source>
        <translation>Stream 数</translation>
    </message>
    <message>
        <source>The streams or threads that ran an operator.</source>
        <translation>执行过算子的 Stream 或线程的数量。</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子数</translation>
    </message>
    <message>
        <source>The number of distinct operators.</source>
        <translation>不同算子的数量。</translation>
    </message>
    <message>
        <source>Executions</source>
        <translation>执行次数</translation>
    </message>
    <message>
        <source>How often any operator ran.</source>
        <translation>所有算子的执行次数。</translation>
    </message>
    <message>
        <source>How often the host and device queues were empty or full.</source>
        <translation>主机队列和数据队列为空或为满的频次。</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>The host queue, or the device queue that it feeds.</source>
        <translation>主机队列，或由它供给的数据队列。</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>为空</translation>
    </message>
    <message>
        <source>The batches that found the queue empty.</source>
        <translation>遇到队列为空的批次数。</translation>
    </message>
    <message>
        <source>Full</source>
        <translation>为满</translation>
    </message>
    <message>
        <source>The batches that found the queue at its capacity.</source>
        <translation>遇到队列已满的批次数。</translation>
    </message>
    <message>
        <source>Batches</source>
        <translation>批次数</translation>
    </message>
    <message>
        <source>The batches for which the depth was recorded.</source>
        <translation>记录了队列深度的批次数。</translation>
    </message>
    <message>
        <source>How many entries the queue can hold.</source>
        <translation>队列可容纳的条目数。</translation>
    </message>
    <message>
        <source>Mean depth</source>
        <translation>平均深度</translation>
    </message>
    <message>
        <source>How many entries the queue held on average.</source>
        <translation>队列中的平均条目数。</translation>
    </message>
    <message>
        <source>The mean time to take a batch from the queue.</source>
        <translation>从队列取一批数据的平均耗时。</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>The stage before this queue, if it is too slow.</source>
        <translation>此队列之前的阶段（若其过慢）。</translation>
    </message>
    <message>
        <source>The input pipeline&apos;s operators that have a queue.</source>
        <translation>数据流水线中带队列的算子。</translation>
    </message>
    <message>
        <source>The operator&apos;s number; the lowest is nearest the consumer.</source>
        <translation>算子的编号；编号最小的最靠近消费端。</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>The operator&apos;s type, as recorded.</source>
        <translation>记录中的算子类型。</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>工作线程数</translation>
    </message>
    <message>
        <source>How many threads or processes run the operator.</source>
        <translation>执行该算子的线程或进程数量。</translation>
    </message>
    <message>
        <source>Usage rate</source>
        <translation>使用率</translation>
    </message>
    <message>
        <source>The mean depth as a fraction of the capacity.</source>
        <translation>平均深度与容量之比。</translation>
    </message>
    <message>
        <source>Sampling interval (ms)</source>
        <translation>采样间隔 (ms)</translation>
    </message>
    <message>
        <source>The time between two samples of a queue&apos;s depth.</source>
        <translation>两次队列深度采样之间的时间。</translation>
    </message>
    <message>
        <source>Parent</source>
        <translation>父节点</translation>
    </message>
    <message>
        <source>The nearest listed operator that takes its output.</source>
        <translation>所列算子中，接收其输出的最近一个。</translation>
    </message>
    <message>
        <source>Children</source>
        <translation>子节点</translation>
    </message>
    <message>
        <source>The nearest listed operators that feed it.</source>
        <translation>所列算子中，向它供给数据的最近几个。</translation>
    </message>
    <message>
        <source>Queue and CPU use of every operator of the input pipeline.</source>
        <translation>数据流水线中各算子的队列使用率和 CPU 利用率。</translation>
    </message>
    <message>
        <source>The operator&apos;s type, without a trailing Op.</source>
        <translation>算子的类型，不含末尾的 Op。</translation>
    </message>
    <message>
        <source>The operator&apos;s name and id.</source>
        <translation>算子的名称和 ID。</translation>
    </message>
    <message>
        <source>Queue use</source>
        <translation>队列使用率</translation>
    </message>
    <message>
        <source>The mean depth as a share of the capacity.</source>
        <translation>平均深度占容量的比例。</translation>
    </message>
    <message>
        <source>Queue empty</source>
        <translation>队列为空</translation>
    </message>
    <message>
        <source>The share of samples in which the queue was empty.</source>
        <translation>队列为空的采样所占的比例。</translation>
    </message>
    <message>
        <source>The operators that feed it.</source>
        <translation>向它供给数据的算子。</translation>
    </message>
    <message>
        <source>The operator that takes its output.</source>
        <translation>接收其输出的算子。</translation>
    </message>
    <message>
        <source>CPU (% of a core)</source>
        <translation>CPU（单核 %）</translation>
    </message>
    <message>
        <source>The mean user and system time of all its workers.</source>
        <translation>其全部工作线程的平均用户态和内核态时间。</translation>
    </message>
    <message>
        <source>CPU per worker</source>
        <translation>每工作线程 CPU</translation>
    </message>
    <message>
        <source>The CPU use divided by the number of workers.</source>
        <translation>CPU 利用率除以工作线程数。</translation>
    </message>
    <message>
        <source>Get (ms)</source>
        <translation>取数据 (ms)</translation>
    </message>
    <message>
        <source>The mean time to get a batch from the pipeline, without the first batch.</source>
        <translation>从流水线取一批数据的平均耗时，不含首个批次。</translation>
    </message>
    <message>
        <source>Push (ms)</source>
        <translation>发送 (ms)</translation>
    </message>
    <message>
        <source>The mean time to push a batch to the device, without the first batch.</source>
        <translation>向设备发送一批数据的平均耗时，不含首个批次。</translation>
    </message>
    <message>
        <source>Batch (ms)</source>
        <translation>批次 (ms)</translation>
    </message>
    <message>
        <source>The mean time for a whole batch, without the first batch.</source>
        <translation>整个批次的平均耗时，不含首个批次。</translation>
    </message>
    <message>
        <source>The condition that is met.</source>
        <translation>所满足的条件。</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Whether this is the operator to fix first.</source>
        <translation>是否应优先处理此算子。</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>The numbers that triggered the rule.</source>
        <translation>触发该规则的数值。</translation>
    </message>
    <message>
        <source>The bottleneck rules that the input pipeline&apos;s operators meet.</source>
        <translation>数据流水线的算子所触发的瓶颈规则。</translation>
    </message>
    <message>
        <source>What the step interval, the queues and the host&apos;s load say about the input.</source>
        <translation>根据迭代间隙、队列和主机负载对数据输入的判断。</translation>
    </message>
    <message>
        <source>Time in each stage of each dataset operation.</source>
        <translation>各数据集操作在各阶段的耗时。</translation>
    </message>
    <message>
        <source>Operation</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>The dataset operation and its id.</source>
        <translation>数据集操作及其 ID。</translation>
    </message>
    <message>
        <source>What the operation was doing.</source>
        <translation>该操作当时所做的工作。</translation>
    </message>
    <message>
        <source>Occurrences</source>
        <translation>出现次数</translation>
    </message>
    <message>
        <source>How often the stage ran.</source>
        <translation>该阶段的执行次数。</translation>
    </message>
    <message>
        <source>The mean duration of the stage.</source>
        <translation>该阶段的平均耗时。</translation>
    </message>
    <message>
        <source>The occurrences times the mean.</source>
        <translation>出现次数乘以平均耗时。</translation>
    </message>
    <message>
        <source>Custom info</source>
        <translation>自定义信息</translation>
    </message>
    <message>
        <source>What the framework noted on the events.</source>
        <translation>框架在事件上附注的信息。</translation>
    </message>
    <message>
        <source>What each rank&apos;s profile holds.</source>
        <translation>各 Rank 的性能数据所含的内容。</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>The framework or format that wrote the profile.</source>
        <translation>生成该性能数据的框架或格式。</translation>
    </message>
    <message>
        <source>The machine that the rank ran on.</source>
        <translation>该 Rank 所在的机器。</translation>
    </message>
    <message>
        <source>The accelerator&apos;s number on its host.</source>
        <translation>加速卡在其主机上的编号。</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代数</translation>
    </message>
    <message>
        <source>Steps captured; a capture that marks none is one step.</source>
        <translation>采集到的迭代数；未标出迭代的采集算作一个迭代。</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>切片数</translation>
    </message>
    <message>
        <source>Events that have a duration.</source>
        <translation>有时长的事件。</translation>
    </message>
    <message>
        <source>Instants</source>
        <translation>瞬时事件数</translation>
    </message>
    <message>
        <source>Events that have no duration.</source>
        <translation>没有时长的事件。</translation>
    </message>
    <message>
        <source>Counter samples</source>
        <translation>计数器采样数</translation>
    </message>
    <message>
        <source>Values of counters.</source>
        <translation>计数器的值。</translation>
    </message>
    <message>
        <source>Flows</source>
        <translation>连线数</translation>
    </message>
    <message>
        <source>Arrows between events.</source>
        <translation>事件之间的箭头。</translation>
    </message>
    <message>
        <source>Items of device work, or the host operators that stand in for them.</source>
        <translation>设备侧任务，或代替它们的主机算子。</translation>
    </message>
    <message>
        <source>What was repaired or skipped in the input.</source>
        <translation>输入数据中被修复或跳过的内容。</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>The file, within the rank&apos;s folder.</source>
        <translation>该 Rank 目录中的文件。</translation>
    </message>
    <message>
        <source>The kind of problem.</source>
        <translation>问题的类别。</translation>
    </message>
    <message>
        <source>How often it occurs in the file.</source>
        <translation>在该文件中出现的次数。</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>偏移</translation>
    </message>
    <message>
        <source>The byte of its first occurrence, after decompression.</source>
        <translation>首次出现的字节位置（解压后）。</translation>
    </message>
    <message>
        <source>What was found, and what was done about it.</source>
        <translation>发现了什么，以及如何处理。</translation>
    </message>
    <message>
        <source>Every slice, track by track. With a step, those that start in it.</source>
        <translation>逐泳道列出全部切片。指定迭代时，只列出在该迭代中开始的切片。</translation>
    </message>
    <message>
        <source>How many slices of its track contain it.</source>
        <translation>同一泳道中包含它的切片数量。</translation>
    </message>
    <message>
        <source>Mark</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>Set if it never ended, or if its duration was unusable.</source>
        <translation>切片未结束或时长不可用时会标注。</translation>
    </message>
    <message>
        <source>Where each step&apos;s time goes: computing, communication not overlapped and free.</source>
        <translation>各迭代的耗时分解：计算、通信未掩盖和空闲。</translation>
    </message>
    <message>
        <source>The step&apos;s number; none if the capture marks no steps.</source>
        <translation>迭代的编号；采集未标出迭代时为空。</translation>
    </message>
    <message>
        <source>Span</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Time in the window when a compute kernel ran.</source>
        <translation>窗口内有计算 Kernel 在执行的时间。</translation>
    </message>
    <message>
        <source>Time with neither computing nor communication.</source>
        <translation>既无计算也无通信的时间。</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>The part of the free time in which a copy ran.</source>
        <translation>空闲时间中有拷贝在执行的部分。</translation>
    </message>
    <message>
        <source>Launched computing</source>
        <translation>下发的计算</translation>
    </message>
    <message>
        <source>Computing by the kernels that the step launched, whenever they ran.</source>
        <translation>该迭代下发的 Kernel 的计算耗时，不论何时执行。</translation>
    </message>
    <message>
        <source>Launched, not overlapped</source>
        <translation>下发的通信未掩盖</translation>
    </message>
    <message>
        <source>Their communication with none of their computing beside it.</source>
        <translation>这些 Kernel 中未被其自身计算掩盖的通信。</translation>
    </message>
    <message>
        <source>Launched span</source>
        <translation>下发任务的跨度</translation>
    </message>
    <message>
        <source>From their first start to their last end.</source>
        <translation>从其中最早的开始到最晚的结束。</translation>
    </message>
    <message>
        <source>Time in receive operations.</source>
        <translation>接收算子的耗时。</translation>
    </message>
    <message>
        <source>Host time in the data loader.</source>
        <translation>主机在数据加载器中的耗时。</translation>
    </message>
    <message>
        <source>Reported</source>
        <translation>取自报告</translation>
    </message>
    <message>
        <source>Whether the figures are the exporter&apos;s own, because the rank has no kernels.</source>
        <translation>数值是否因该 Rank 没有 Kernel 而取自导出工具。</translation>
    </message>
    <message>
        <source>There is no report named %1.</source>
        <translation>没有名为 %1 的报表。</translation>
    </message>
    <message>
        <source>The table has over two billion rows. Choose a rank or a step.</source>
        <translation>表格超过二十亿行。请选择一个 Rank 或迭代。</translation>
    </message>
    <message>
        <source>Track</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>The number of its track within the rank.</source>
        <translation>所在泳道在该 Rank 中的编号。</translation>
    </message>
    <message>
        <source>The event&apos;s number within the rank.</source>
        <translation>事件在该 Rank 中的编号。</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Its arguments as JSON.</source>
        <translation>JSON 形式的参数。</translation>
    </message>
    <message>
        <source>The name that the slices share.</source>
        <translation>这些切片的共同名称。</translation>
    </message>
    <message>
        <source>The category that the trace gives them.</source>
        <translation>Trace 中给出的分类。</translation>
    </message>
    <message>
        <source>How many of them reach into the range.</source>
        <translation>其中与区间相交的数量。</translation>
    </message>
    <message>
        <source>Their time within the range, with recursion counted once.</source>
        <translation>它们在区间内的耗时，递归只计一次。</translation>
    </message>
    <message>
        <source>Their time within the range, less that of the slices inside them.</source>
        <translation>它们在区间内的耗时，减去其内部切片的耗时。</translation>
    </message>
    <message>
        <source>The least time that one has within the range.</source>
        <translation>单个切片在区间内的最短耗时。</translation>
    </message>
    <message>
        <source>The mean time that one has within the range.</source>
        <translation>单个切片在区间内的平均耗时。</translation>
    </message>
    <message>
        <source>The most time that one has within the range.</source>
        <translation>单个切片在区间内的最长耗时。</translation>
    </message>
    <message>
        <source>The name of the event.</source>
        <translation>事件的名称。</translation>
    </message>
    <message>
        <source>The rank that recorded it.</source>
        <translation>记录它的 Rank。</translation>
    </message>
    <message>
        <source>Its thread or stream.</source>
        <translation>所在的线程或 Stream。</translation>
    </message>
    <message>
        <source>When it starts on the timeline&apos;s axis.</source>
        <translation>它在时间线坐标轴上的开始时间。</translation>
    </message>
    <message>
        <source>How long it lasts.</source>
        <translation>持续的时间。</translation>
    </message>
    <message>
        <source>The device memory that each library of the process reserved, largest first.</source>
        <translation>进程中各组件预留的设备内存，从大到小排列。</translation>
    </message>
    <message>
        <source>Component</source>
        <translation>组件</translation>
    </message>
    <message>
        <source>The library, as the profiler names it.</source>
        <translation>组件的名称，与 Profiler 中的一致。</translation>
    </message>
    <message>
        <source>Its highest sample.</source>
        <translation>其最高的采样值。</translation>
    </message>
    <message>
        <source>Last reserved</source>
        <translation>最后预留</translation>
    </message>
    <message>
        <source>Its last sample.</source>
        <translation>其最后一次采样值。</translation>
    </message>
    <message>
        <source>Only the top-down tree can be compared with a baseline.</source>
        <translation>只有自顶向下的调用树才能与基线比对。</translation>
    </message>
    <message>
        <source>Reported wait</source>
        <translation>报告的等待</translation>
    </message>
    <message>
        <source>The exporter&apos;s wait time, on the member that took least long.</source>
        <translation>导出工具给出的等待时间，取耗时最短的成员。</translation>
    </message>
    <message>
        <source>Reported transit</source>
        <translation>报告的传输</translation>
    </message>
    <message>
        <source>The exporter&apos;s transit time, on that member.</source>
        <translation>导出工具给出的该成员的传输时间。</translation>
    </message>
    <message>
        <source>Every link from one event to another. With a step, those that leave from it.</source>
        <translation>从一个事件到另一个事件的每条关联。指定迭代时，只列出从该迭代发出的关联。</translation>
    </message>
    <message>
        <source>The id of the slice that it leaves; empty if there is none.</source>
        <translation>起点切片的 id；没有则为空。</translation>
    </message>
    <message>
        <source>The id of the slice that it reaches.</source>
        <translation>终点切片的 id。</translation>
    </message>
    <message>
        <source>An arrow&apos;s category as written, or else “launch”, “wait” or “backward”.</source>
        <translation>箭头的原始类别，否则为“launch”“wait”或“backward”。</translation>
    </message>
    <message>
        <source>Known from</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>“arrow” and “ids” are recorded in the profile; “inferred” is not.</source>
        <translation>“arrow”和“ids”记录在性能数据中；“inferred”为推断所得。</translation>
    </message>
    <message>
        <source>“host”: the next kernel was not launched yet; “launch”: its launch was under way; “between-kernels”: it was launched, and the gap is under 30 µs; “other-stream”: it was, and the gap is longer; “unknown”: no launches were recorded.</source>
        <translation>“host”：下一个 Kernel 尚未下发；“launch”：正在下发；“between-kernels”：已下发，且间隙小于 30 µs；“other-stream”：已下发，且间隙更长；“unknown”：未记录下发。</translation>
    </message>
    <message>
        <source>Every item of device work, by start, with what launched it.</source>
        <translation>设备上的每项任务及其下发来源，按开始时间排序。</translation>
    </message>
    <message>
        <source>The id of its slice, or without one of its row in the kernel table.</source>
        <translation>其切片的 id；没有切片时为其在 Kernel 表中所在行的 id。</translation>
    </message>
    <message>
        <source>Short name</source>
        <translation>简称</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>The id of the runtime call that launched it.</source>
        <translation>下发它的运行时调用的 id。</translation>
    </message>
    <message>
        <source>Operator id</source>
        <translation>算子 id</translation>
    </message>
    <message>
        <source>The id of the innermost operator around its launch.</source>
        <translation>包含其下发调用的最内层算子的 id。</translation>
    </message>
    <message>
        <source>That operator&apos;s name.</source>
        <translation>该算子的名称。</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>The modules around its launch, outermost first; of backward work, those of its forward operator.</source>
        <translation>包含其下发调用的各层模块，由外到内；反向任务取其前向算子的模块。</translation>
    </message>
    <message>
        <source>Python frame</source>
        <translation>Python 栈帧</translation>
    </message>
    <message>
        <source>The innermost frame around that launch, in the user&apos;s own code if there is any.</source>
        <translation>包含该下发调用的最内层栈帧，优先取用户自己的代码。</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>“input”, “forward”, “backward” or “optimizer”, where a range says so.</source>
        <translation>有区间标明时，为“input”“forward”“backward”或“optimizer”。</translation>
    </message>
    <message>
        <source>Forward operator</source>
        <translation>前向算子</translation>
    </message>
    <message>
        <source>Of backward work, the id of its forward operator.</source>
        <translation>反向任务所对应前向算子的 id。</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>The runtime&apos;s id of the graph that it was replayed from.</source>
        <translation>重放它的图在运行时中的 id。</translation>
    </message>
    <message>
        <source>The id of the slice that it lies in.</source>
        <translation>它所在切片的 id。</translation>
    </message>
    <message>
        <source>Computing, communication that is not overlapped, and idle time.</source>
        <translation>计算、未掩盖的通信与空闲时间之和。</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>The part of the step time with neither computing nor communication.</source>
        <translation>迭代耗时中既无计算也无通信的部分。</translation>
    </message>
    <message>
        <source>Counted</source>
        <translation>计入</translation>
    </message>
    <message>
        <source>Whether the step is in the means.</source>
        <translation>该迭代是否计入平均值。</translation>
    </message>
    <message>
        <source>Not counted as</source>
        <translation>不计入的原因</translation>
    </message>
    <message>
        <source>Where steps differ: “prefill”, “decode”, “mixed”, “accumulating” or “updating”.</source>
        <translation>各迭代不同时，为“prefill”“decode”“mixed”“accumulating”或“updating”。</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>How many requests a server worked on.</source>
        <translation>推理服务处理的请求数。</translation>
    </message>
    <message>
        <source>The span less the bubble.</source>
        <translation>跨度减去气泡。</translation>
    </message>
    <message>
        <source>Device name</source>
        <translation>设备名称</translation>
    </message>
    <message>
        <source>The model of its accelerator.</source>
        <translation>其加速器的型号。</translation>
    </message>
    <message>
        <source>--%1 takes a number above 0.</source>
        <translation>--%1 需要一个大于 0 的数。</translation>
    </message>
    <message>
        <source>Rank %1: %2</source>
        <translation>Rank %1：%2</translation>
    </message>
    <message>
        <source>The innermost operator around the launch. A kernel that has none, or shapes of its own, stands for itself.</source>
        <translation>包含该下发的最内层算子。没有算子或自带形状的 Kernel 代表其自身。</translation>
    </message>
    <message>
        <source>That of its longest kernel.</source>
        <translation>其最长 Kernel 的类别。</translation>
    </message>
    <message>
        <source>How often it was called.</source>
        <translation>被调用的次数。</translation>
    </message>
    <message>
        <source>The sum of its kernels. Each kernel counts in one row.</source>
        <translation>其 Kernel 耗时之和。每个 Kernel 只计入一行。</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Of all its calls, for matrix products, convolutions and attention.</source>
        <translation>所有调用的总量，适用于矩阵乘、卷积和注意力。</translation>
    </message>
    <message>
        <source>Moved</source>
        <translation>访存量</translation>
    </message>
    <message>
        <source>The least that all its calls must read and write.</source>
        <translation>所有调用至少需要读写的字节数。</translation>
    </message>
    <message>
        <source>TFLOP/s</source>
        <translation>TFLOP/s</translation>
    </message>
    <message>
        <source>Its FLOPs over its device time.</source>
        <translation>FLOPs 除以设备耗时。</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>Its bytes over its device time.</source>
        <translation>字节数除以设备耗时。</translation>
    </message>
    <message>
        <source>Of peak</source>
        <translation>峰值占比</translation>
    </message>
    <message>
        <source>The least time that the device&apos;s peaks allow, as a share of its device time. Caches can push it past 100.</source>
        <translation>设备峰值所允许的最短时间占设备耗时的比例。缓存可能使其超过 100。</translation>
    </message>
    <message>
        <source>Time to win</source>
        <translation>可节省时间</translation>
    </message>
    <message>
        <source>Its device time less that least time.</source>
        <translation>设备耗时减去该最短时间。</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>The name of its longest kernel.</source>
        <translation>其最长 Kernel 的名称。</translation>
    </message>
    <message>
        <source>Device time by operator and shape, with FLOPs, bytes and the share of peak, longest first.</source>
        <translation>按算子和形状统计的设备耗时，含 FLOPs、字节数和峰值占比，从长到短。</translation>
    </message>
    <message>
        <source>How well each rank&apos;s counted steps use its device.</source>
        <translation>各 Rank 计入统计的迭代对设备的利用程度。</translation>
    </message>
    <message>
        <source>Its name as recorded.</source>
        <translation>记录的名称。</translation>
    </message>
    <message>
        <source>Peak TFLOP/s</source>
        <translation>峰值 TFLOP/s</translation>
    </message>
    <message>
        <source>Its dense 16-bit rate.</source>
        <translation>16 位稠密算力。</translation>
    </message>
    <message>
        <source>Peak GB/s</source>
        <translation>峰值 GB/s</translation>
    </message>
    <message>
        <source>Its memory bandwidth.</source>
        <translation>内存带宽。</translation>
    </message>
    <message>
        <source>Of one step.</source>
        <translation>单次迭代的量。</translation>
    </message>
    <message>
        <source>Those FLOPs over the step time.</source>
        <translation>这些 FLOPs 除以迭代耗时。</translation>
    </message>
    <message>
        <source>FLOPs utilisation</source>
        <translation>算力利用率</translation>
    </message>
    <message>
        <source>The share of the step time that those FLOPs take at the peak of their precision.</source>
        <translation>这些 FLOPs 以其精度的峰值运行所需时间占迭代耗时的比例。</translation>
    </message>
    <message>
        <source>Attributed</source>
        <translation>已归属</translation>
    </message>
    <message>
        <source>The share of the computing time that has an operator or shapes.</source>
        <translation>有算子或形状的计算时间占比。</translation>
    </message>
    <message>
        <source>Rated</source>
        <translation>已评估</translation>
    </message>
    <message>
        <source>The share of the computing time that has FLOPs or bytes.</source>
        <translation>有 FLOPs 或字节数的计算时间占比。</translation>
    </message>
    <message>
        <source>Device time by class of operator and by phase, longest first.</source>
        <translation>按算子类别和阶段统计的设备耗时，从长到短。</translation>
    </message>
    <message>
        <source>What its operators compute.</source>
        <translation>其算子所做的运算。</translation>
    </message>
    <message>
        <source>How often they were called.</source>
        <translation>它们被调用的次数。</translation>
    </message>
    <message>
        <source>The sum of their kernels.</source>
        <translation>它们的 Kernel 耗时之和。</translation>
    </message>
    <message>
        <source>The part that the backward pass launched.</source>
        <translation>由反向传播下发的部分。</translation>
    </message>
    <message>
        <source>The part that the optimizer launched.</source>
        <translation>由优化器下发的部分。</translation>
    </message>
    <message>
        <source>Device time by module, as a tree with numbered siblings merged, or by line of Python.</source>
        <translation>按模块（树形，合并带编号的同级模块）或 Python 代码行统计的设备耗时。</translation>
    </message>
    <message>
        <source>Its path, or with --by source the Python frame. Without Python stacks, annotations stand in. None for the work outside of all.</source>
        <translation>模块路径；使用 --by source 时为 Python 栈帧。没有 Python 调用栈时以标注代替。不属于任何模块的任务为空。</translation>
    </message>
    <message>
        <source>How many modules lie around it.</source>
        <translation>其外层模块的数量。</translation>
    </message>
    <message>
        <source>Its forward calls that launched work.</source>
        <translation>下发了任务的前向调用次数。</translation>
    </message>
    <message>
        <source>Device time outside the backward pass, with that of the modules within it.</source>
        <translation>反向传播之外的设备耗时，含其内部模块。</translation>
    </message>
    <message>
        <source>Device time of the backward work of its operators.</source>
        <translation>其算子反向运算的设备耗时。</translation>
    </message>
    <message>
        <source>Recomputed</source>
        <translation>重计算</translation>
    </message>
    <message>
        <source>Device time of its forward work that ran again in the backward pass.</source>
        <translation>在反向传播中再次运行的前向运算的设备耗时。</translation>
    </message>
    <message>
        <source>The sum of those three.</source>
        <translation>以上三项之和。</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>The part outside the modules within it.</source>
        <translation>不属于其内部模块的部分。</translation>
    </message>
    <message>
        <source>The time that fixing it would win in each step, as a replay predicts.</source>
        <translation>回放预测修复后每次迭代可节省的时间。</translation>
    </message>
    <message>
        <source>The fixes of the findings in their best order, with the step time after each.</source>
        <translation>按最佳顺序排列的修复项，以及每项修复后的迭代耗时。</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>顺序</translation>
    </message>
    <message>
        <source>Its place in the plan, from 1.</source>
        <translation>在计划中的位置，从 1 开始。</translation>
    </message>
    <message>
        <source>What is to be fixed.</source>
        <translation>需要修复的问题。</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>收益</translation>
    </message>
    <message>
        <source>What it wins after the fixes before it.</source>
        <translation>在之前各项修复的基础上可节省的时间。</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>The step time after it.</source>
        <translation>修复后的迭代耗时。</translation>
    </message>
    <message>
        <source>Its type, or a short name that tells it from its neighbours.</source>
        <translation>其类型，或可与相邻 Kernel 区分的简称。</translation>
    </message>
    <message>
        <source>What it computes: matrix product, convolution, attention, normalisation, elementwise, reduction, optimizer, copy, communication or other.</source>
        <translation>所做的运算：matrix product、convolution、attention、normalisation、elementwise、reduction、optimizer、copy、communication 或 other。</translation>
    </message>
    <message>
        <source>Of a kernel, a short name that tells it from its neighbours.</source>
        <translation>Kernel 的简称，可与相邻 Kernel 区分。</translation>
    </message>
    <message>
        <source>From the profile: the mean over its calls, weighted by duration for a ratio or rate.</source>
        <translation>来自性能数据：各次调用的平均值；比率和速率按耗时加权。</translation>
    </message>
    <message>
        <source>One of host, loader, launch, compute, copy and transfer.</source>
        <translation>host、loader、launch、compute、copy 或 transfer 之一。</translation>
    </message>
    <message>
        <source>The operator, or without one the kernel or range. A wait for a rank that was not captured is listed among the transfers.</source>
        <translation>算子；没有算子时为 Kernel 或区间。对未采集 Rank 的等待列在传输之中。</translation>
    </message>
    <message>
        <source>Its time on the path in one step. The rows add up to the step time.</source>
        <translation>单次迭代中它在路径上的耗时。各行之和等于迭代耗时。</translation>
    </message>
    <message>
        <source>Of the step time.</source>
        <translation>占迭代耗时的比例。</translation>
    </message>
    <message>
        <source>The rank that has its longest piece.</source>
        <translation>其最长一段所在的 Rank。</translation>
    </message>
    <message>
        <source>The chain of work that sets the step&apos;s length, by kind and name, longest first.</source>
        <translation>决定迭代时长的工作链，按类别和名称列出，从长到短。</translation>
    </message>
    <message>
        <source>The step time that a replay predicts with some work scaled or a cause taken away.</source>
        <translation>缩放部分工作或消除某个原因后，回放所预测的迭代耗时。</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>What is changed.</source>
        <translation>所作的改动。</translation>
    </message>
    <message>
        <source>As recorded.</source>
        <translation>记录值。</translation>
    </message>
    <message>
        <source>Replayed</source>
        <translation>回放值</translation>
    </message>
    <message>
        <source>The replay of the unchanged run, which checks the method.</source>
        <translation>未作改动的回放，用于检验方法。</translation>
    </message>
    <message>
        <source>The replay with the change.</source>
        <translation>带改动的回放。</translation>
    </message>
    <message>
        <source>The replayed time less the predicted one.</source>
        <translation>回放值减去预测值。</translation>
    </message>
    <message>
        <source>Limited by</source>
        <translation>限制因素</translation>
    </message>
    <message>
        <source>The largest kind on the critical path after the change.</source>
        <translation>改动后关键路径上占比最大的类别。</translation>
    </message>
    <message>
        <source>Doubt</source>
        <translation>疑点</translation>
    </message>
    <message>
        <source>Says so if the replay misses the recorded step by more than 5%.</source>
        <translation>回放与记录的迭代相差超过 5% 时给出说明。</translation>
    </message>
    <message>
        <source>Of a device operator.</source>
        <translation>设备算子的输入形状。</translation>
    </message>
    <message>
        <source>What changed since another run, rank or step, largest change first.</source>
        <translation>与另一次运行、Rank 或迭代相比的变化，变化最大者在前。</translation>
    </message>
    <message>
        <source>A row for each operator, for each part of the step, or for the device time of each operator and shape, module or class.</source>
        <translation>每个算子一行，迭代的每个部分一行，或按算子与形状、模块、类别列出设备耗时。</translation>
    </message>
    <message>
        <source>Why it is not: “warm-up”, “stub”, “kernels lost”, “only copies” or “no time”.</source>
        <translation>不计入的原因：“warm-up”、“stub”、“kernels lost”、“only copies”或“no time”。</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>代码行</translation>
    </message>
    <message>
        <source>The innermost line of the user&apos;s own code that allocated it.</source>
        <translation>分配它的用户代码中最内层的一行。</translation>
    </message>
    <message>
        <source>The kind that most of its bytes have.</source>
        <translation>其大部分字节所属的类别。</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>Its size at the other moment, or at the baseline&apos;s peak.</source>
        <translation>它在另一时刻或基线峰值时的大小。</translation>
    </message>
    <message>
        <source>How much it has grown since then.</source>
        <translation>自那时起增长了多少。</translation>
    </message>
    <message>
        <source>The modules around it. A snapshot shows them as the files of their forward functions.</source>
        <translation>包含它的模块。快照以其 forward 函数所在的文件来表示。</translation>
    </message>
    <message>
        <source>Stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>The frames that allocated it, from the outermost on, apart by semicolons.</source>
        <translation>分配它的栈帧，从最外层开始，以分号分隔。</translation>
    </message>
    <message>
        <source>What held the memory at one moment, by default at the peak, and what grew.</source>
        <translation>某一时刻（默认为峰值）内存由什么占用，以及哪些增长了。</translation>
    </message>
    <message>
        <source>An earlier moment to compare with.</source>
        <translation>用于比较的较早时刻。</translation>
    </message>
    <message>
        <source>The segments of a snapshot&apos;s allocator at one moment, by default at the peak.</source>
        <translation>快照的分配器在某一时刻（默认为峰值）的段。</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Where it starts, in hexadecimal digits.</source>
        <translation>起始位置，以十六进制表示。</translation>
    </message>
    <message>
        <source>What it takes from the driver.</source>
        <translation>它从驱动占用的大小。</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>已分配</translation>
    </message>
    <message>
        <source>What tensors hold of it.</source>
        <translation>其中被张量占用的部分。</translation>
    </message>
    <message>
        <source>Largest free</source>
        <translation>最大空闲</translation>
    </message>
    <message>
        <source>The largest request that it could serve.</source>
        <translation>它能满足的最大申请。</translation>
    </message>
    <message>
        <source>The handle of the only stream that it serves.</source>
        <translation>它所服务的唯一一个流的句柄。</translation>
    </message>
    <message>
        <source>Pool</source>
        <translation>内存池</translation>
    </message>
    <message>
        <source>“default”, or the id of a graph&apos;s or the user&apos;s own pool.</source>
        <translation>“default”，或者图或用户自有内存池的编号。</translation>
    </message>
    <message>
        <source>“small” serves requests of up to 1 MiB, and “large” the others.</source>
        <translation>“small” 服务不超过 1 MiB 的申请，“large” 服务其余申请。</translation>
    </message>
    <message>
        <source>Expandable</source>
        <translation>可扩展</translation>
    </message>
    <message>
        <source>Whether it is a mapped stretch of an expandable segment.</source>
        <translation>是否为可扩展段中已映射的一段。</translation>
    </message>
    <message>
        <source>%1 is not a number of bytes.</source>
        <translation>%1 不是字节数。</translation>
    </message>
    <message>
        <source>Every block, with its size, lifetime and stack.</source>
        <translation>每个块及其大小、存活时间和调用栈。</translation>
    </message>
    <message>
        <source>Only blocks that live after this moment.</source>
        <translation>只列出在此时刻之后仍存活的块。</translation>
    </message>
    <message>
        <source>Only blocks that were allocated by this moment.</source>
        <translation>只列出到此时刻为止已分配的块。</translation>
    </message>
    <message>
        <source>Only blocks of at least this size.</source>
        <translation>只列出不小于此大小的块。</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>The memory that fixing it would win.</source>
        <translation>修复后可节省的内存。</translation>
    </message>
    <message>
        <source>Only the blocks of this holder.</source>
        <translation>只列出此占用者的块。</translation>
    </message>
    <message>
        <source>The moment: milliseconds from the rank&apos;s first event, a position on an axis without times, or “end”.</source>
        <translation>时刻：从该 rank 第一个事件起的毫秒数、无时间坐标轴上的位置，或 “end”。</translation>
    </message>
    <message>
        <source>What a holder is.</source>
        <translation>占用者的划分方式。</translation>
    </message>
    <message>
        <source>Without times: the first operator or entry during which it lives.</source>
        <translation>没有时间时：它存活期间的第一个算子或条目。</translation>
    </message>
    <message>
        <source>Without times: the first operator or entry after its life.</source>
        <translation>没有时间时：它释放之后的第一个算子或条目。</translation>
    </message>
    <message>
        <source>Lifetime</source>
        <translation>存活时间</translation>
    </message>
    <message>
        <source>From its allocation to its release, if both were recorded.</source>
        <translation>从分配到释放的时间（两者均有记录时）。</translation>
    </message>
    <message>
        <source>What it is for, as inferred from its stack and its lifetime.</source>
        <translation>根据调用栈和存活时间推断的用途。</translation>
    </message>
    <message>
        <source>Late rank</source>
        <translation>迟到的 rank</translation>
    </message>
    <message>
        <source>Total wait</source>
        <translation>总等待</translation>
    </message>
</context>
<context>
    <name>Roofline</name>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message numerus="yes">
        <source>%1 in %Ln calls</source>
        <translation>
            <numerusform>%1，共 %Ln 次调用</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 TFLOP/s</source>
        <translation>%1 TFLOP/s</translation>
    </message>
    <message>
        <source>%1 GB/s</source>
        <translation>%1 GB/s</translation>
    </message>
    <message>
        <source>%1 of peak</source>
        <translation>峰值的 %1</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>Bound by memory</source>
        <translation>受内存带宽限制</translation>
    </message>
    <message>
        <source>TFLOP/s</source>
        <translation>TFLOP/s</translation>
    </message>
    <message>
        <source>FLOPs per byte</source>
        <translation>每字节 FLOPs</translation>
    </message>
    <message>
        <source>Peak %1</source>
        <translation>峰值 %1</translation>
    </message>
</context>
<context>
    <name>Run</name>
    <message numerus="yes">
        <source>This holds %Ln separate runs. Open one of them:</source>
        <translation>
            <numerusform>此处有 %Ln 份各自独立的运行记录。请打开其中一份：</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>RunTexts</name>
    <message numerus="yes">
        <source>%Ln ranks</source>
        <translation>
            <numerusform>%Ln 个 Rank</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 M events</source>
        <translation>%1M 个事件</translation>
    </message>
    <message numerus="yes">
        <source>%Ln events</source>
        <translation>
            <numerusform>%Ln 个事件</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln notes on the input</source>
        <translation>
            <numerusform>%Ln 条输入数据说明</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more kinds of note.</source>
        <translation>
            <numerusform>另有 %Ln 类说明。</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 (%2×, first in %3 at byte %4)</source>
        <translation>%1（%2 次，首次位于 %3 第 %4 字节）</translation>
    </message>
    <message>
        <source>%1 (%2×, first in %3)</source>
        <translation>%1（%2 次，首次位于 %3）</translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks could not be read. Rank %1: %2</source>
        <translation>
            <numerusform>有 %Ln 个 Rank 无法读取。Rank %1：%2</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ScratchFile</name>
    <message>
        <source>Cannot write to the index folder: %1</source>
        <translation>无法写入索引目录：%1</translation>
    </message>
</context>
<context>
    <name>Search</name>
    <message>
        <source>This is not a regular expression: %1.</source>
        <translation>这不是有效的正则表达式：%1。</translation>
    </message>
</context>
<context>
    <name>SizesEditor</name>
    <message>
        <source>The files do not say how the job is divided. Type its tensor, pipeline and data-parallel sizes to group the ranks by them.</source>
        <translation>文件中没有并行策略。请输入张量并行、流水线并行和数据并行的大小，以便据此对 Rank 分组。</translation>
    </message>
    <message>
        <source>Tensor</source>
        <translation>张量并行</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>流水线并行</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据并行</translation>
    </message>
</context>
<context>
    <name>SlicePanel</name>
    <message>
        <source>Times</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Flow and call stack</source>
        <translation>连线和调用栈</translation>
    </message>
    <message>
        <source>Click a slice to inspect it, or drag across the tracks to measure a range.</source>
        <translation>单击切片可查看详情，在泳道上拖动可统计区间。</translation>
    </message>
    <message numerus="yes">
        <source>The same event on %Ln ranks (%1)</source>
        <translation>
            <numerusform>%Ln 个 Rank 上的同名事件（%1）</numerusform>
        </translation>
    </message>
    <message>
        <source>The same event (%1)</source>
        <translation>同名事件（%1）</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>Timestamp</source>
        <translation>时间戳</translation>
    </message>
    <message>
        <source>It began and never ended.</source>
        <translation>它开始后未结束。</translation>
    </message>
    <message>
        <source>Its duration in the file is unusable.</source>
        <translation>文件中它的时长不可用。</translation>
    </message>
    <message>
        <source>No arguments</source>
        <translation>无参数</translation>
    </message>
    <message numerus="yes">
        <source>%Ln more are not shown.</source>
        <translation>
            <numerusform>另有 %Ln 项未显示。</numerusform>
        </translation>
    </message>
    <message>
        <source>Flow</source>
        <translation>连线</translation>
    </message>
    <message>
        <source>Also linked with</source>
        <translation>其他关联</translation>
    </message>
    <message>
        <source>Call stack of its origin</source>
        <translation>其来源的调用栈</translation>
    </message>
    <message>
        <source>Call stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Device time</source>
        <translation>设备耗时</translation>
    </message>
    <message>
        <source>Slack</source>
        <translation>松弛时间</translation>
    </message>
    <message>
        <source>None: on the critical path</source>
        <translation>无：位于关键路径上</translation>
    </message>
</context>
<context>
    <name>Snapshot</name>
    <message>
        <source>It is damaged, or its containers are not those of a snapshot.</source>
        <translation>文件已损坏，或其容器结构不属于快照。</translation>
    </message>
    <message>
        <source>A text is longer than %1 MiB, which is the limit.</source>
        <translation>有文本超过 %1 MiB 的上限。</translation>
    </message>
    <message>
        <source>Its values nest more than %1 deep, which is the limit.</source>
        <translation>其值的嵌套超过 %1 层的上限。</translation>
    </message>
    <message>
        <source>It has the pickle opcode 0x%1, which is not plain data. Stepscope runs nothing from a file, so it is refused.</source>
        <translation>它含有 pickle 操作码 0x%1，不属于纯数据。Stepscope 不执行文件中的任何内容，因此拒绝读取。</translation>
    </message>
</context>
<context>
    <name>SourceList</name>
    <message>
        <source>Device kernels</source>
        <translation>设备 Kernel</translation>
    </message>
    <message>
        <source>Host operators</source>
        <translation>主机算子</translation>
    </message>
    <message>
        <source>Runtime calls</source>
        <translation>运行时调用</translation>
    </message>
    <message>
        <source>Python frames</source>
        <translation>Python 栈帧</translation>
    </message>
    <message>
        <source>Annotations</source>
        <translation>打点标注</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Only the longest call of a parallel row is timed, so it is in no total.</source>
        <translation>并行的行只对最长的调用计时，因此不计入任何总耗时。</translation>
    </message>
    <message>
        <source>Top types</source>
        <translation>耗时最多的类型</translation>
    </message>
    <message>
        <source>Most self time</source>
        <translation>自身耗时最多</translation>
    </message>
    <message>
        <source>Most time</source>
        <translation>耗时最多</translation>
    </message>
    <message numerus="yes">
        <source>%1 in %Ln calls</source>
        <translation>
            <numerusform>%Ln 次调用共 %1</numerusform>
        </translation>
    </message>
    <message>
        <source>Most time in tree %1</source>
        <translation>树 %1 中耗时最多</translation>
    </message>
    <message>
        <source>The profile does not record how calls nest, so one total may hold another.</source>
        <translation>性能数据未记录调用的嵌套关系，因此各总耗时可能相互包含。</translation>
    </message>
    <message>
        <source>The profile names these calls but has no times.</source>
        <translation>性能数据中只有这些调用的名称而没有耗时。</translation>
    </message>
    <message>
        <source>AI Core</source>
        <translation>AI Core</translation>
    </message>
    <message>
        <source>AI CPU</source>
        <translation>AI CPU</translation>
    </message>
    <message>
        <source>PyNative</source>
        <translation>PyNative</translation>
    </message>
    <message>
        <source>GPU operators</source>
        <translation>GPU 算子</translation>
    </message>
    <message>
        <source>GPU kernels</source>
        <translation>GPU Kernel</translation>
    </message>
    <message>
        <source>Host CPU</source>
        <translation>主机 CPU</translation>
    </message>
    <message>
        <source>The profiler totalled these itself, over all steps.</source>
        <translation>这些数值由 Profiler 自行汇总，涵盖全部迭代。</translation>
    </message>
    <message>
        <source>%1 MFLOP</source>
        <translation>%1 MFLOP</translation>
    </message>
    <message>
        <source>FLOPs</source>
        <translation>FLOPs</translation>
    </message>
    <message>
        <source>Largest scopes</source>
        <translation>运算量最大的作用域</translation>
    </message>
    <message>
        <source>%1 a step</source>
        <translation>每迭代 %1</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>All by category</source>
        <translation>全部（按分类）</translation>
    </message>
</context>
<context>
    <name>Sql</name>
    <message>
        <source>Queries can only read. Write a SELECT statement.</source>
        <translation>查询是只读的。请编写 SELECT 语句。</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>Write exactly one statement.</source>
        <translation>请只编写一条语句。</translation>
    </message>
    <message>
        <source>These queries were saved by a newer Stepscope.</source>
        <translation>这些查询由更高版本的 Stepscope 保存。</translation>
    </message>
    <message>
        <source>This is not a list of saved queries. Repair or remove it.</source>
        <translation>这不是已保存查询的列表。请修复或删除它。</translation>
    </message>
    <message>
        <source>Longest slices</source>
        <translation>最长的切片</translation>
    </message>
    <message>
        <source>Self time over all ranks</source>
        <translation>全部 Rank 的自身耗时</translation>
    </message>
    <message>
        <source>Operators that differ between ranks</source>
        <translation>Rank 间有差异的算子</translation>
    </message>
    <message>
        <source>Steps against their rank&apos;s mean</source>
        <translation>各迭代与所在 Rank 均值的对比</translation>
    </message>
    <message>
        <source>Operators with slow outliers</source>
        <translation>存在异常慢调用的算子</translation>
    </message>
    <message>
        <source>Kernels with low occupancy</source>
        <translation>占用率低的 Kernel</translation>
    </message>
    <message>
        <source>Which arguments were recorded</source>
        <translation>记录了哪些参数</translation>
    </message>
    <message>
        <source>The query needs more than 1 GiB of memory, which is the limit. Select, sort or group fewer rows, or add a LIMIT.</source>
        <translation>查询所需内存超过 1 GiB 的上限。请减少选取、排序或分组的行数，或加上 LIMIT。</translation>
    </message>
</context>
<context>
    <name>SqlPage</name>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>The query returned no rows.</source>
        <translation>查询未返回任何行。</translation>
    </message>
    <message>
        <source>No result yet</source>
        <translation>暂无结果</translation>
    </message>
    <message>
        <source>Query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>SQLite, read-only, over all ranks and steps</source>
        <translation>SQLite，只读，涵盖全部 Rank 和迭代</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Export all rows</source>
        <translation>导出全部行</translation>
    </message>
    <message>
        <source>Run the query</source>
        <translation>执行查询</translation>
    </message>
    <message>
        <source>Cancel the query</source>
        <translation>取消查询</translation>
    </message>
    <message>
        <source>Save the query…</source>
        <translation>保存查询…</translation>
    </message>
    <message>
        <source>Delete the saved query</source>
        <translation>删除已保存的查询</translation>
    </message>
    <message>
        <source>Delete the saved query %1?</source>
        <translation>要删除已保存的查询 %1 吗？</translation>
    </message>
    <message>
        <source>Result as CSV…</source>
        <translation>结果（CSV）…</translation>
    </message>
    <message>
        <source>Running the query…</source>
        <translation>正在执行查询…</translation>
    </message>
    <message>
        <source>The query was cancelled</source>
        <translation>查询已取消</translation>
    </message>
    <message>
        <source>Press Ctrl+Enter to run the query.</source>
        <translation>按 Ctrl+Enter 执行查询。</translation>
    </message>
    <message numerus="yes">
        <source>Only the first %Ln rows are shown.</source>
        <translation>
            <numerusform>仅显示前 %Ln 行。</numerusform>
        </translation>
    </message>
    <message>
        <source>Double-click a row to see its slice on the timeline.</source>
        <translation>双击某行可在时间线上查看其切片。</translation>
    </message>
    <message>
        <source>This row names no slice. Select rank, and id or start_ns.</source>
        <translation>此行未指明切片。请选取 rank 列，以及 id 或 start_ns 列。</translation>
    </message>
    <message>
        <source>Saved queries</source>
        <translation>已保存的查询</translation>
    </message>
    <message>
        <source>Save the query</source>
        <translation>保存查询</translation>
    </message>
    <message>
        <source>Name:</source>
        <translation>名称：</translation>
    </message>
    <message>
        <source>Replace the saved query %1?</source>
        <translation>要替换已保存的查询 %1 吗？</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>执行</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>StackedRows</name>
    <message>
        <source>Waiting for ranks that were not captured</source>
        <translation>等待未采集的 Rank</translation>
    </message>
</context>
<context>
    <name>StepDiagram</name>
    <message>
        <source>Step trace</source>
        <translation>迭代轨迹</translation>
    </message>
    <message>
        <source>%1 ms, %2 of the step
Starts at %3 ms</source>
        <translation>%1 ms，占迭代的 %2
开始于 %3 ms</translation>
    </message>
</context>
<context>
    <name>StepLayout</name>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Stream %1</source>
        <translation>Stream %1</translation>
    </message>
</context>
<context>
    <name>StepStrip</name>
    <message>
        <source>Steps</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Whole capture</source>
        <translation>整个采集区间</translation>
    </message>
    <message>
        <source>Step %1 · %2</source>
        <translation>迭代 %1 · %2</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
</context>
<context>
    <name>StepTrace</name>
    <message>
        <source>Gap</source>
        <translation>空隙</translation>
    </message>
    <message>
        <source>Step interval</source>
        <translation>迭代间隙</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Forward and backward</source>
        <translation>前向和反向</translation>
    </message>
    <message>
        <source>Tail</source>
        <translation>迭代拖尾</translation>
    </message>
    <message>
        <source>Tail before optimizer</source>
        <translation>优化器前的拖尾</translation>
    </message>
    <message>
        <source>Tail after optimizer</source>
        <translation>优化器后的拖尾</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Work and waits</source>
        <translation>任务与等待</translation>
    </message>
</context>
<context>
    <name>StepTraceCard</name>
    <message>
        <source>Step trace</source>
        <translation>迭代轨迹</translation>
    </message>
    <message>
        <source>No step trace was recorded.</source>
        <translation>未采集迭代轨迹。</translation>
    </message>
    <message>
        <source>Show average</source>
        <translation>显示平均值</translation>
    </message>
    <message>
        <source>Export image</source>
        <translation>导出图片</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>A step runs from the end of the previous one and has three parts.
The interval is spent waiting for input. If it is long, look at the data pipeline.
Forward and backward are the network&apos;s computation. If they are long, look at the operators or the timeline.
The tail is gradient aggregation and the parameter update. If it is long, look at all-reduce.</source>
        <translation>一个迭代从上一迭代结束时算起，分为三部分。
迭代间隙是等待输入的时间。若较长，请查看数据流水线。
前向和反向是网络的计算。若较长，请查看算子或时间线。
迭代拖尾是梯度聚合和参数更新。若较长，请查看 AllReduce。</translation>
    </message>
    <message>
        <source>Average step time: %1</source>
        <translation>平均迭代耗时：%1</translation>
    </message>
    <message>
        <source>Steps: %1</source>
        <translation>迭代数：%1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>step %1 · %2</source>
        <translation>迭代 %1 · %2</translation>
    </message>
    <message>
        <source>the only step · %1</source>
        <translation>唯一的迭代 · %1</translation>
    </message>
    <message>
        <source>Forward starts at %1</source>
        <translation>前向起点：%1</translation>
    </message>
    <message>
        <source>Backward ends at %1</source>
        <translation>反向终点：%1</translation>
    </message>
    <message numerus="yes">
        <source>mean %1 · %2 · %Ln steps</source>
        <translation>
            <numerusform>平均 %1 · %2 · %Ln 个迭代</numerusform>
        </translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Its steps run from %1 to %2. A step that launched no work is left out.</source>
        <translation>其迭代编号为 %1 至 %2。未下发任务的迭代不在其中。</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message>
        <source>This step is not in the step trace.</source>
        <translation>迭代轨迹中没有此迭代。</translation>
    </message>
    <message>
        <source>Step trace of rank %1: %2</source>
        <translation>Rank %1 的迭代轨迹：%2</translation>
    </message>
    <message>
        <source>Hide details</source>
        <translation>隐藏详情</translation>
    </message>
    <message>
        <source>Step trace as SVG or PNG…</source>
        <translation>迭代轨迹（SVG 或 PNG）…</translation>
    </message>
    <message numerus="yes">
        <source>average of %Ln counted steps · %1</source>
        <translation>
            <numerusform>%Ln 个计入统计的迭代的平均 · %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Steps</name>
    <message>
        <source>Not counted, as warm-up: step %1.</source>
        <translation>作为预热，不计入：迭代 %1。</translation>
    </message>
    <message>
        <source>Not counted, as the profile lacks kernels that were launched: step %1.</source>
        <translation>因性能数据缺少已下发的 Kernel，不计入：迭代 %1。</translation>
    </message>
    <message>
        <source>Not counted, as the profiler stopped in it: step %1.</source>
        <translation>因 Profiler 在其中停止，不计入：迭代 %1。</translation>
    </message>
</context>
<context>
    <name>Table</name>
    <message>
        <source>Not recorded</source>
        <translation>未采集</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
</context>
<context>
    <name>TableCommands</name>
    <message>
        <source>Copy the rows</source>
        <translation>复制行</translation>
    </message>
    <message>
        <source>Copy the cell</source>
        <translation>复制单元格</translation>
    </message>
    <message>
        <source>Sort by this column</source>
        <translation>按此列排序</translation>
    </message>
    <message>
        <source>Move the column left</source>
        <translation>左移此列</translation>
    </message>
    <message>
        <source>Move the column right</source>
        <translation>右移此列</translation>
    </message>
    <message>
        <source>Choose the columns…</source>
        <translation>选择列…</translation>
    </message>
</context>
<context>
    <name>Text</name>
    <message>
        <source>Values nest more than %1 deep, which is the limit.</source>
        <translation>值的嵌套深度超过上限 %1。</translation>
    </message>
    <message>
        <source>This is not valid JSON.</source>
        <translation>这不是有效的 JSON。</translation>
    </message>
    <message>
        <source>It holds a number that is too large.</source>
        <translation>其中有过大的数字。</translation>
    </message>
    <message>
        <source>A row is longer than 128 MiB, which is the limit. A quote may be left open.</source>
        <translation>某行的长度超过上限 128 MiB。可能有引号未闭合。</translation>
    </message>
    <message>
        <source>No header row was found. It should name columns such as &quot;%1&quot;.</source>
        <translation>未找到表头行。表头应包含“%1”等列名。</translation>
    </message>
    <message>
        <source>The column &quot;%1&quot; is missing.</source>
        <translation>缺少“%1”列。</translation>
    </message>
    <message>
        <source>The comma in &quot;%1&quot; could mark decimals or thousands. Save the table with decimal points and without thousands separators.</source>
        <translation>“%1”中的逗号既可能是小数点，也可能是千位分隔符。保存表格时请使用小数点，且不要使用千位分隔符。</translation>
    </message>
    <message>
        <source>A spreadsheet has rounded the timestamps (&quot;%1&quot;), so their precision is lost. Use the file as the profiler wrote it.</source>
        <translation>电子表格软件已对时间戳作了舍入（“%1”），精度已丢失。请使用 Profiler 输出的原始文件。</translation>
    </message>
    <message>
        <source>It is larger than 1 GiB, which is the limit for this kind of file.</source>
        <translation>文件大小超过此类文件的上限 1 GiB。</translation>
    </message>
    <message>
        <source>It inflates to more than %1 times its size, which is the limit.</source>
        <translation>解压后的大小超过原大小的 %1 倍，已超出上限。</translation>
    </message>
    <message>
        <source>The file ends before its JSON does.</source>
        <translation>文件在 JSON 结束之前就中断了。</translation>
    </message>
    <message>
        <source>The program there is of another build, though its version is the same.</source>
        <translation>那里的程序版本相同，但属于另一个构建。</translation>
    </message>
</context>
<context>
    <name>Timeline</name>
    <message>
        <source>No track matches the filter.</source>
        <translation>没有符合筛选条件的泳道。</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Communication, not overlapped</source>
        <translation>通信未掩盖</translation>
    </message>
    <message numerus="yes">
        <source>%1 (%Ln tracks)</source>
        <translation>
            <numerusform>%1（%Ln 条泳道）</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 (%Ln lanes)</source>
        <translation>
            <numerusform>%1（%Ln 层）</numerusform>
        </translation>
    </message>
    <message>
        <source>From %1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>No computing and no communication.</source>
        <translation>既无计算也无通信。</translation>
    </message>
    <message numerus="yes">
        <source>%1 in %Ln parts, from %2</source>
        <translation>
            <numerusform>%1，分 %Ln 段，开始于 %2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Among %Ln events here. Zoom in to tell them apart.</source>
        <translation>
            <numerusform>此处共有 %Ln 个事件。放大后可逐一区分。</numerusform>
        </translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>位于 %1</translation>
    </message>
    <message>
        <source>%1, from %2</source>
        <translation>%1，开始于 %2</translation>
    </message>
</context>
<context>
    <name>TimelineCard</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>No timeline was recorded.</source>
        <translation>未采集时间线。</translation>
    </message>
    <message>
        <source>The timeline shows which unit ran each operator, how the work was divided among streams, and in what order and for how long.
Open it here, or export it as JSON for Perfetto or Chrome&apos;s tracing page.
Use it to judge the split into streams, to spot long intervals and tails, and to find one operator&apos;s time.</source>
        <translation>时间线显示每个算子由哪个单元执行、任务如何切分到各 Stream，以及执行的顺序和耗时。
可在此打开，也可导出为 JSON，供 Perfetto 或 Chrome 的 tracing 页面使用。
可用它判断 Stream 切分是否合理、发现过长的迭代间隙和拖尾，以及查看某个算子的耗时。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Export JSON</source>
        <translation>导出 JSON</translation>
    </message>
    <message>
        <source>Timeline as JSON…</source>
        <translation>时间线（JSON）…</translation>
    </message>
    <message>
        <source>Total time</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>The sum of the operators&apos; durations, over all streams: %1 ms.</source>
        <translation>所有 Stream 上算子的耗时之和：%1 ms。</translation>
    </message>
    <message>
        <source>Streams</source>
        <translation>Stream 数</translation>
    </message>
    <message>
        <source>The streams or threads that ran an operator.</source>
        <translation>执行过算子的 Stream 或线程的数量。</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>The number of distinct operators.</source>
        <translation>不同算子的数量。</translation>
    </message>
    <message>
        <source>Executions</source>
        <translation>执行次数</translation>
    </message>
    <message>
        <source>How often any operator ran.</source>
        <translation>所有算子的执行次数。</translation>
    </message>
    <message>
        <source>summary only</source>
        <translation>仅有汇总</translation>
    </message>
    <message>
        <source>Levels of name scopes to keep:</source>
        <translation>保留的名称作用域层数：</translation>
    </message>
    <message>
        <source>Trace (*.json)</source>
        <translation>Trace (*.json)</translation>
    </message>
    <message>
        <source>whole capture</source>
        <translation>整个采集过程</translation>
    </message>
</context>
<context>
    <name>TimelineCommands</name>
    <message>
        <source>Timeline as PNG or SVG…</source>
        <translation>时间线（PNG 或 SVG）…</translation>
    </message>
    <message>
        <source>Trace of the range or view…</source>
        <translation>区间或当前视图的 Trace…</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Pan left</source>
        <translation>向左平移</translation>
    </message>
    <message>
        <source>Pan right</source>
        <translation>向右平移</translation>
    </message>
    <message>
        <source>Show everything</source>
        <translation>显示全部内容</translation>
    </message>
    <message>
        <source>Undo zoom</source>
        <translation>撤销缩放</translation>
    </message>
    <message>
        <source>Zoom to the previous step</source>
        <translation>缩放到上一个迭代</translation>
    </message>
    <message>
        <source>Zoom to the next step</source>
        <translation>缩放到下一个迭代</translation>
    </message>
    <message>
        <source>Show or hide the details</source>
        <translation>显示或隐藏详情</translation>
    </message>
    <message>
        <source>Previous slice</source>
        <translation>上一个切片</translation>
    </message>
    <message>
        <source>Next slice</source>
        <translation>下一个切片</translation>
    </message>
    <message>
        <source>Slice above</source>
        <translation>上方的切片</translation>
    </message>
    <message>
        <source>Slice below</source>
        <translation>下方的切片</translation>
    </message>
    <message>
        <source>Follow the flow back</source>
        <translation>沿连线回溯</translation>
    </message>
    <message>
        <source>Follow the flow on</source>
        <translation>沿连线前进</translation>
    </message>
    <message>
        <source>Select the next match</source>
        <translation>选择下一个匹配项</translation>
    </message>
    <message>
        <source>Select the previous match</source>
        <translation>选择上一个匹配项</translation>
    </message>
    <message>
        <source>Zoom to the selection</source>
        <translation>缩放到所选内容</translation>
    </message>
    <message>
        <source>Mark the selection</source>
        <translation>标记所选内容</translation>
    </message>
    <message>
        <source>Copy the slice&apos;s name</source>
        <translation>复制切片名称</translation>
    </message>
    <message>
        <source>Align the ranks on the slice</source>
        <translation>按此切片对齐各 Rank</translation>
    </message>
    <message>
        <source>Clear the selection</source>
        <translation>清除选择</translation>
    </message>
    <message>
        <source>Pin or unpin the track</source>
        <translation>置顶或取消置顶泳道</translation>
    </message>
    <message>
        <source>Hide the track</source>
        <translation>隐藏泳道</translation>
    </message>
    <message>
        <source>Move the track up</source>
        <translation>上移泳道</translation>
    </message>
    <message>
        <source>Move the track down</source>
        <translation>下移泳道</translation>
    </message>
    <message>
        <source>Fold or unfold the track</source>
        <translation>折叠或展开泳道</translation>
    </message>
    <message>
        <source>Fold all</source>
        <translation>全部折叠</translation>
    </message>
    <message>
        <source>Unfold all</source>
        <translation>全部展开</translation>
    </message>
    <message>
        <source>Show hidden tracks</source>
        <translation>显示隐藏的泳道</translation>
    </message>
    <message>
        <source>Reset the tracks</source>
        <translation>重置泳道</translation>
    </message>
    <message>
        <source>Trace-event files (*.json)</source>
        <translation>Trace Event 文件 (*.json)</translation>
    </message>
    <message>
        <source>Pin the summaries of all ranks</source>
        <translation>置顶所有 Rank 的汇总</translation>
    </message>
    <message>
        <source>Selection</source>
        <translation>选择</translation>
    </message>
    <message>
        <source>Tracks</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>What if this were faster</source>
        <translation>假如它更快</translation>
    </message>
</context>
<context>
    <name>TimelinePage</name>
    <message>
        <source>Filter tracks</source>
        <translation>筛选泳道</translation>
    </message>
    <message>
        <source>Alignment of the ranks</source>
        <translation>Rank 对齐方式</translation>
    </message>
    <message>
        <source>Align by wall clock</source>
        <translation>按系统时钟对齐</translation>
    </message>
    <message>
        <source>Align by collectives</source>
        <translation>按集合通信对齐</translation>
    </message>
    <message>
        <source>Align by step start</source>
        <translation>按迭代起点对齐</translation>
    </message>
    <message>
        <source>Align on the selected slice</source>
        <translation>按所选切片对齐</translation>
    </message>
    <message>
        <source>Select the slice to align on first.</source>
        <translation>请先选择用于对齐的切片。</translation>
    </message>
    <message>
        <source>At step %1.</source>
        <translation>对齐于迭代 %1。</translation>
    </message>
    <message>
        <source>At call %1 of %2.</source>
        <translation>对齐于 %2 的第 %1 次调用。</translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks lack it and keep to the wall clock.</source>
        <translation>
            <numerusform>有 %Ln 个 Rank 缺少对齐点，仍按系统时钟显示。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Show %Ln hidden tracks</source>
        <translation>
            <numerusform>显示 %Ln 条隐藏的泳道</numerusform>
        </translation>
    </message>
    <message>
        <source>This profile has no timeline.</source>
        <translation>此性能数据没有时间线。</translation>
    </message>
    <message>
        <source>Shows the traces beside this run that are no rank of it, such as a compiler&apos;s log.</source>
        <translation>显示此运行记录旁边不属于任何 Rank 的 Trace，例如编译器日志。</translation>
    </message>
    <message>
        <source>Other traces</source>
        <translation>其他 Trace</translation>
    </message>
</context>
<context>
    <name>Trace</name>
    <message>
        <source>The text here could not be repaired.</source>
        <translation>此处的文本无法修复。</translation>
    </message>
    <message>
        <source>This is not a trace. %1</source>
        <translation>这不是 Trace。%1</translation>
    </message>
    <message>
        <source>Values nest more than %1 deep, which is the limit.</source>
        <translation>值的嵌套深度超过上限 %1。</translation>
    </message>
    <message>
        <source>One event, value or stretch of other text is larger than 128 MiB, which is the limit.</source>
        <translation>某个事件、值或其他文本片段的大小超过上限 128 MiB。</translation>
    </message>
</context>
<context>
    <name>TraceExport</name>
    <message>
        <source>These ranks have no timeline to export.</source>
        <translation>这些 Rank 没有可导出的时间线。</translation>
    </message>
</context>
<context>
    <name>TreeDiagram</name>
    <message>
        <source>Pipeline operators</source>
        <translation>数据处理算子</translation>
    </message>
    <message>
        <source>inline</source>
        <translation>内联</translation>
    </message>
    <message numerus="yes">
        <source>%Ln workers</source>
        <translation>
            <numerusform>%Ln 个工作线程</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 CPU each</source>
        <translation>每线程 CPU %1</translation>
    </message>
    <message>
        <source>%1 CPU</source>
        <translation>CPU %1</translation>
    </message>
    <message>
        <source>%1 full on average
Empty in %2 of the samples
Click to chart its depth.</source>
        <translation>平均使用率 %1
%2 的采样中为空
单击可绘制其深度曲线。</translation>
    </message>
    <message>
        <source>This is the bottleneck.</source>
        <translation>此处是瓶颈。</translation>
    </message>
    <message>
        <source>Output queue of %1</source>
        <translation>%1 的输出队列</translation>
    </message>
</context>
<context>
    <name>WhatIfEditor</name>
    <message>
        <source>Operator, kernel or module; * for all</source>
        <translation>算子、Kernel 或模块；* 表示全部</translation>
    </message>
    <message>
        <source>What to scale</source>
        <translation>要缩放的对象</translation>
    </message>
    <message>
        <source>All ranks</source>
        <translation>全部 Rank</translation>
    </message>
    <message>
        <source>Ranks, such as 0,4-7</source>
        <translation>Rank，如 0,4-7</translation>
    </message>
    <message>
        <source>Its time, in percent of now</source>
        <translation>其耗时，以当前的百分比表示</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>The data were always ready</source>
        <translation>数据总是就绪</translation>
    </message>
    <message>
        <source>The host took no time</source>
        <translation>主机不耗时</translation>
    </message>
    <message>
        <source>The host never waited for the device</source>
        <translation>主机从不等待设备</translation>
    </message>
    <message>
        <source>Copies took no time</source>
        <translation>拷贝不耗时</translation>
    </message>
    <message>
        <source>Transfers between ranks took no time</source>
        <translation>Rank 之间的传输不耗时</translation>
    </message>
    <message>
        <source>Scale an operator, module or rank</source>
        <translation>缩放算子、模块或 Rank</translation>
    </message>
</context>
<context>
    <name>stepscope::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>stepscope::BlockChart</name>
    <message>
        <source>Live blocks over time</source>
        <translation>存活的块随时间的变化</translation>
    </message>
    <message>
        <source>Kinds are inferred from stacks and lifetimes</source>
        <translation>类别根据调用栈和存活时间推断</translation>
    </message>
    <message>
        <source>Blocks that are too thin to draw at this zoom, or not recorded.</source>
        <translation>在当前缩放下过薄而无法绘制或未记录的块。</translation>
    </message>
    <message>
        <source>Reserved: %1</source>
        <translation>已保留：%1</translation>
    </message>
</context>
<context>
    <name>stepscope::Chart</name>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>Count: %1</source>
        <translation>数量：%1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>The left and right arrow keys go through the values.</source>
        <translation>按左右方向键逐个查看数值。</translation>
    </message>
</context>
<context>
    <name>stepscope::MainWindow</name>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>The files of this run have changed on disk.</source>
        <translation>此运行记录在磁盘上的文件已更改。</translation>
    </message>
    <message>
        <source>Open a profiler folder</source>
        <translation>打开 Profiler 目录</translation>
    </message>
    <message>
        <source>Open traces or an archive</source>
        <translation>打开 Trace 或压缩包</translation>
    </message>
    <message>
        <source>%1 – Stepscope</source>
        <translation>%1 – Stepscope</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>正在打开…</translation>
    </message>
    <message>
        <source>Importing: %1 of %2</source>
        <translation>正在导入：%1 / %2</translation>
    </message>
    <message>
        <source>Open a run on another host</source>
        <translation>打开另一台主机上的运行</translation>
    </message>
</context>
<context>
    <name>stepscope::ReportTable</name>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Filter of the table %1</source>
        <translation>表格“%1”的筛选条件</translation>
    </message>
    <message>
        <source>Export CSV</source>
        <translation>导出 CSV</translation>
    </message>
    <message>
        <source>Filter the rows</source>
        <translation>筛选行</translation>
    </message>
    <message>
        <source>Export the table as CSV…</source>
        <translation>将表格导出为 CSV…</translation>
    </message>
    <message>
        <source>There are no rows.</source>
        <translation>没有数据行。</translation>
    </message>
    <message numerus="yes">
        <source>%Ln rows</source>
        <translation>
            <numerusform>%Ln 行</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%L1 of %Ln rows</source>
        <translation>
            <numerusform>%L1 行，共 %Ln 行</numerusform>
        </translation>
    </message>
    <message>
        <source>double-click a row to see it on the timeline</source>
        <translation>双击某行可在时间线上查看</translation>
    </message>
    <message>
        <source>%1 (not recorded)</source>
        <translation>%1（未采集）</translation>
    </message>
    <message>
        <source>Reset the columns</source>
        <translation>重置列</translation>
    </message>
    <message>
        <source>What if this were faster</source>
        <translation>假如它更快</translation>
    </message>
    <message>
        <source>A text, or a comparison such as &gt;100, 1ms..5ms or count&gt;3</source>
        <translation>文本，或 &gt;100、1ms..5ms、count&gt;3 这样的比较</translation>
    </message>
    <message>
        <source>%1 from %2</source>
        <translation>%1 不小于 %2</translation>
    </message>
    <message>
        <source>%1 up to %2</source>
        <translation>%1 不大于 %2</translation>
    </message>
    <message>
        <source>%1 from %2 to %3</source>
        <translation>%1 从 %2 到 %3</translation>
    </message>
</context>
<context>
    <name>stepscope::RunController</name>
    <message>
        <source>The run has no rank %1.</source>
        <translation>运行记录中没有 Rank %1。</translation>
    </message>
    <message>
        <source>The run has no step %1.</source>
        <translation>运行记录中没有迭代 %1。</translation>
    </message>
    <message>
        <source>The index is damaged again and again. Check the disk that holds the cache.</source>
        <translation>索引反复损坏。请检查缓存所在的磁盘。</translation>
    </message>
    <message>
        <source>The index was damaged, so the profile is read again.</source>
        <translation>索引已损坏，正在重新读取性能数据。</translation>
    </message>
</context>
<context>
    <name>stepscope::RunLoader</name>
    <message>
        <source>Its import was cancelled. Reload the run to finish it.</source>
        <translation>导入已取消。重新加载运行记录即可完成导入。</translation>
    </message>
</context>
<context>
    <name>stepscope::ScopeBar</name>
    <message>
        <source>Type a rank</source>
        <translation>输入 Rank</translation>
    </message>
    <message>
        <source>All ranks</source>
        <translation>全部 Rank</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>importing</source>
        <translation>正在导入</translation>
    </message>
    <message>
        <source>not read</source>
        <translation>未读取</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Compare with</source>
        <translation>比对</translation>
    </message>
    <message>
        <source>Find operator or event</source>
        <translation>查找算子或事件</translation>
    </message>
    <message>
        <source>Type ranks, such as 0-3, 8</source>
        <translation>输入 Rank，如 0-3, 8</translation>
    </message>
    <message>
        <source>Type a step</source>
        <translation>输入迭代</translation>
    </message>
    <message>
        <source>All steps</source>
        <translation>全部迭代</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>迭代 %1</translation>
    </message>
    <message numerus="yes">
        <source>%Ln ranks</source>
        <translation>
            <numerusform>%Ln 个 Rank</numerusform>
        </translation>
    </message>
    <message>
        <source>Compared with %1</source>
        <translation>正与 %1 比对</translation>
    </message>
    <message>
        <source>Compare with…</source>
        <translation>比对…</translation>
    </message>
</context>
<context>
    <name>stepscope::StartPage</name>
    <message>
        <source>Open folder…</source>
        <translation>打开目录…</translation>
    </message>
    <message>
        <source>Open file…</source>
        <translation>打开文件…</translation>
    </message>
    <message>
        <source>PyTorch, Ascend, MindSpore, MXNet, oneDAL or any trace-event file; one rank or a thousand; also as .gz, .zip or .tar.gz.</source>
        <translation>支持 PyTorch、昇腾、MindSpore、MXNet、oneDAL 及任意 Trace Event 文件；单卡或千卡均可；也支持 .gz、.zip 和 .tar.gz。</translation>
    </message>
    <message>
        <source>No profile at hand? Open the demo</source>
        <translation>手头没有性能数据？打开演示数据</translation>
    </message>
    <message>
        <source>Drop a profiler folder or a trace here</source>
        <translation>将 Profiler 目录或 Trace 拖放到此处</translation>
    </message>
    <message>
        <source>See where a training step&apos;s time goes.</source>
        <translation>看清训练迭代的时间花在哪里。</translation>
    </message>
    <message>
        <source>Recent runs</source>
        <translation>最近的运行记录</translation>
    </message>
    <message>
        <source>Open remote…</source>
        <translation>打开远程运行…</translation>
    </message>
</context>
<context>
    <name>stepscope::StatePanel</name>
    <message>
        <source>Clear the filter</source>
        <translation>清除筛选</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>正在加载…</translation>
    </message>
    <message>
        <source>Nothing matches the filter.</source>
        <translation>没有符合筛选条件的内容。</translation>
    </message>
    <message>
        <source>⚠ This could not be shown.</source>
        <translation>⚠ 无法显示此内容。</translation>
    </message>
    <message>
        <source>The run has no such rank.</source>
        <translation>运行记录中没有该 Rank。</translation>
    </message>
    <message>
        <source>Rank %1 is still being imported. It appears here as soon as it is done.</source>
        <translation>Rank %1 仍在导入，完成后即在此显示。</translation>
    </message>
    <message>
        <source>⚠ Rank %1 could not be read.</source>
        <translation>⚠ 无法读取 Rank %1。</translation>
    </message>
</context>
<context>
    <name>stepscope::StatusLine</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Demo: all figures are made up</source>
        <translation>演示：所有数值均为虚构</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
</context>
<context>
    <name>stepscope::TimelineCanvas</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>%1, lasting %2, on %3</source>
        <translation>%1，耗时 %2，位于 %3</translation>
    </message>
</context>
<context>
    <name>stepscope::TimelineState</name>
    <message>
        <source>Marks can be neither shown nor saved. %1</source>
        <translation>无法显示或保存标记。%1</translation>
    </message>
</context>
<context>
    <name>stepscope::Workbench</name>
    <message>
        <source>rank %1, step %2</source>
        <translation>Rank %1，迭代 %2</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>Rank %1</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
</context>
</TS>
