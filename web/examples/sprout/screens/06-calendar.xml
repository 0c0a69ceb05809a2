<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
  <node index="0" text="" resource-id="android:id/content" class="android.widget.FrameLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,0][720,1480]">
    <node index="0" text="" resource-id="org.example.sprout:id/toolbar" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,56][720,172]">
      <node index="0" text="June" resource-id="org.example.sprout:id/title" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[20,84][508,144]" />
      <node index="1" text="" resource-id="org.example.sprout:id/previous_month" class="android.widget.ImageButton" package="org.example.sprout" content-desc="Previous month" checked="false" clickable="true" bounds="[516,70][604,158]" />
      <node index="2" text="" resource-id="org.example.sprout:id/next_month" class="android.widget.ImageButton" package="org.example.sprout" content-desc="Next month" checked="false" clickable="true" bounds="[612,70][700,158]" />
    </node>
    <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,172][720,1320]">
      <node index="0" text="" resource-id="org.example.sprout:id/month_grid" class="android.view.View" package="org.example.sprout" content-desc="Days of the month" checked="false" clickable="false" bounds="[32,192][688,697]" />
      <node index="1" text="Coming up" resource-id="" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,717][688,759]" />
      <node index="2" text="" resource-id="org.example.sprout:id/agenda" class="androidx.recyclerview.widget.RecyclerView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,779][688,1299]">
        <node index="0" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,779][688,939]">
          <node index="0" text="" resource-id="org.example.sprout:id/thumbnail" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[60,803][172,915]" />
          <node index="1" text="Boston fern" resource-id="org.example.sprout:id/name" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,837][507,881]" />
          <node index="2" text="15 June" resource-id="org.example.sprout:id/due" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[527,832][660,886]" />
        </node>
        <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,959][688,1119]">
          <node index="0" text="" resource-id="org.example.sprout:id/thumbnail" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[60,983][172,1095]" />
          <node index="1" text="Pilea" resource-id="org.example.sprout:id/name" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,1017][507,1061]" />
          <node index="2" text="17 June" resource-id="org.example.sprout:id/due" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[527,1012][660,1066]" />
        </node>
        <node index="2" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,1139][688,1299]">
          <node index="0" text="" resource-id="org.example.sprout:id/thumbnail" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[60,1163][172,1275]" />
          <node index="1" text="Snake plant" resource-id="org.example.sprout:id/name" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,1197][507,1241]" />
          <node index="2" text="19 June" resource-id="org.example.sprout:id/due" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[527,1192][660,1246]" />
        </node>
      </node>
    </node>
    <node index="2" text="" resource-id="org.example.sprout:id/navigation" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,1320][720,1448]">
      <node index="0" text="Plants" resource-id="org.example.sprout:id/tab_plants" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[0,1335][227,1433]" />
      <node index="1" text="Calendar" resource-id="org.example.sprout:id/tab_calendar" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[247,1335][473,1433]" />
      <node index="2" text="Settings" resource-id="org.example.sprout:id/tab_settings" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[493,1335][720,1433]" />
    </node>
  </node>
</hierarchy>
