<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
  <node index="0" text="" resource-id="android:id/content" class="android.widget.FrameLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,0][720,1480]">
    <node index="0" text="" resource-id="org.example.sprout:id/toolbar" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,56][720,172]">
      <node index="0" text="" resource-id="org.example.sprout:id/up" class="android.widget.ImageButton" package="org.example.sprout" content-desc="Navigate up" checked="false" clickable="true" bounds="[20,70][108,158]" />
      <node index="1" text="Holiday mode" resource-id="org.example.sprout:id/title" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[116,84][700,144]" />
    </node>
    <node index="1" text="" resource-id="org.example.sprout:id/illustration" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,172][688,732]" />
    <node index="2" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,732][720,1448]">
      <node index="0" text="Reminders rest while you are away. Send a care sheet to whoever looks in." resource-id="org.example.sprout:id/explanation" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,752][688,836]" />
      <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,876][688,1003]">
        <node index="0" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,876][350,1003]">
          <node index="0" text="Leaving" resource-id="" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[62,898][320,931]" />
          <node index="1" text="21 June" resource-id="org.example.sprout:id/leave_date" class="android.widget.EditText" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[62,935][320,981]" />
        </node>
        <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[370,876][688,1003]">
          <node index="0" text="Back" resource-id="" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[400,898][658,931]" />
          <node index="1" text="2 July" resource-id="org.example.sprout:id/return_date" class="android.widget.EditText" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[400,935][658,981]" />
        </node>
      </node>
      <node index="2" text="Pause reminders" resource-id="org.example.sprout:id/pause_reminders" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[32,1043][688,1140]" />
      <node index="3" text="Send a care sheet" resource-id="org.example.sprout:id/send_care_sheet" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[32,1180][688,1276]" />
    </node>
  </node>
</hierarchy>
