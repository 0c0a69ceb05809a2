<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
  <node index="0" text="" resource-id="android:id/content" class="android.widget.FrameLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,0][720,1480]">
    <node index="0" text="" resource-id="org.example.sprout:id/toolbar" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,56][720,172]">
      <node index="0" text="My plants" resource-id="org.example.sprout:id/title" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[20,84][604,144]" />
      <node index="1" text="" resource-id="org.example.sprout:id/search" class="android.widget.ImageButton" package="org.example.sprout" content-desc="Search" checked="false" clickable="true" bounds="[612,70][700,158]" />
    </node>
    <node index="1" text="All done for today" resource-id="org.example.sprout:id/summary" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,172][688,290]" />
    <node index="2" text="" resource-id="org.example.sprout:id/plant_list" class="androidx.recyclerview.widget.RecyclerView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,294][720,1320]">
      <node index="0" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,314][688,474]">
        <node index="0" text="" resource-id="org.example.sprout:id/thumbnail" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[60,338][172,450]" />
        <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,351][493,436]">
          <node index="0" text="Monstera" resource-id="org.example.sprout:id/name" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,351][493,395]" />
          <node index="1" text="Living room" resource-id="org.example.sprout:id/room" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,399][493,436]" />
        </node>
        <node index="2" text="In 3 days" resource-id="org.example.sprout:id/due" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[513,367][660,421]" />
      </node>
      <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,494][688,654]">
        <node index="0" text="" resource-id="org.example.sprout:id/thumbnail" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[60,518][172,630]" />
        <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,531][480,616]">
          <node index="0" text="Boston fern" resource-id="org.example.sprout:id/name" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,531][480,575]" />
          <node index="1" text="Bathroom" resource-id="org.example.sprout:id/room" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,579][480,616]" />
        </node>
        <node index="2" text="Tomorrow" resource-id="org.example.sprout:id/due" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[500,547][660,601]" />
      </node>
      <node index="2" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,674][688,834]">
        <node index="0" text="" resource-id="org.example.sprout:id/thumbnail" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[60,698][172,810]" />
        <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,711][493,796]">
          <node index="0" text="Pilea" resource-id="org.example.sprout:id/name" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,711][493,755]" />
          <node index="1" text="Kitchen" resource-id="org.example.sprout:id/room" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,759][493,796]" />
        </node>
        <node index="2" text="In 3 days" resource-id="org.example.sprout:id/due" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[513,727][660,781]" />
      </node>
      <node index="3" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,854][688,1014]">
        <node index="0" text="" resource-id="org.example.sprout:id/thumbnail" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[60,878][172,990]" />
        <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,891][493,976]">
          <node index="0" text="Snake plant" resource-id="org.example.sprout:id/name" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,891][493,935]" />
          <node index="1" text="Bedroom" resource-id="org.example.sprout:id/room" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,939][493,976]" />
        </node>
        <node index="2" text="In 5 days" resource-id="org.example.sprout:id/due" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[513,907][660,961]" />
      </node>
      <node index="4" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,1034][688,1194]">
        <node index="0" text="" resource-id="org.example.sprout:id/thumbnail" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[60,1058][172,1170]" />
        <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,1071][493,1156]">
          <node index="0" text="Basil" resource-id="org.example.sprout:id/name" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,1071][493,1115]" />
          <node index="1" text="Kitchen" resource-id="org.example.sprout:id/room" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[192,1119][493,1156]" />
        </node>
        <node index="2" text="In 2 days" resource-id="org.example.sprout:id/due" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[513,1087][660,1141]" />
      </node>
    </node>
    <node index="3" text="" resource-id="org.example.sprout:id/add_plant" class="android.widget.ImageButton" package="org.example.sprout" content-desc="Add a plant" checked="false" clickable="true" bounds="[568,1180][684,1296]" />
    <node index="4" text="" resource-id="org.example.sprout:id/navigation" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,1320][720,1448]">
      <node index="0" text="Plants" resource-id="org.example.sprout:id/tab_plants" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[0,1335][227,1433]" />
      <node index="1" text="Calendar" resource-id="org.example.sprout:id/tab_calendar" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[247,1335][473,1433]" />
      <node index="2" text="Settings" resource-id="org.example.sprout:id/tab_settings" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[493,1335][720,1433]" />
    </node>
  </node>
</hierarchy>
