<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
  <node index="0" text="" resource-id="android:id/content" class="android.widget.FrameLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,0][720,1480]">
    <node index="0" text="" resource-id="org.example.sprout:id/toolbar" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,56][720,172]">
      <node index="0" text="" resource-id="org.example.sprout:id/up" class="android.widget.ImageButton" package="org.example.sprout" content-desc="Navigate up" checked="false" clickable="true" bounds="[20,70][108,158]" />
      <node index="1" text="Growth journal" resource-id="org.example.sprout:id/title" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[116,84][700,144]" />
    </node>
    <node index="1" text="" resource-id="org.example.sprout:id/photo_grid" class="androidx.recyclerview.widget.RecyclerView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,172][720,1448]">
      <node index="0" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,192][348,582]">
        <node index="0" text="" resource-id="org.example.sprout:id/photo" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,192][348,532]" />
        <node index="1" text="June" resource-id="org.example.sprout:id/taken_on" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,536][348,582]" />
      </node>
      <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[372,192][688,582]">
        <node index="0" text="" resource-id="org.example.sprout:id/photo" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[372,192][688,532]" />
        <node index="1" text="May" resource-id="org.example.sprout:id/taken_on" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[372,536][688,582]" />
      </node>
      <node index="2" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,606][348,996]">
        <node index="0" text="" resource-id="org.example.sprout:id/photo" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,606][348,946]" />
        <node index="1" text="April" resource-id="org.example.sprout:id/taken_on" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,950][348,996]" />
      </node>
      <node index="3" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[372,606][688,996]">
        <node index="0" text="" resource-id="org.example.sprout:id/photo" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[372,606][688,946]" />
        <node index="1" text="March" resource-id="org.example.sprout:id/taken_on" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[372,950][688,996]" />
      </node>
      <node index="4" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,1020][348,1409]">
        <node index="0" text="" resource-id="org.example.sprout:id/photo" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,1020][348,1360]" />
        <node index="1" text="February" resource-id="org.example.sprout:id/taken_on" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,1364][348,1409]" />
      </node>
      <node index="5" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[372,1020][688,1409]">
        <node index="0" text="" resource-id="org.example.sprout:id/photo" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[372,1020][688,1360]" />
        <node index="1" text="January" resource-id="org.example.sprout:id/taken_on" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[372,1364][688,1409]" />
      </node>
    </node>
    <node index="2" text="" resource-id="org.example.sprout:id/take_photo" class="android.widget.ImageButton" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[568,1308][684,1424]" />
  </node>
</hierarchy>
