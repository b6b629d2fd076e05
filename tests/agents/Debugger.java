import com.sun.jdi.*;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Usage: Debugger SOURCE CLASSES VM... Runs Debuggee under that VM, and prints what JDI says of it. */
public class Debugger {
    static VirtualMachine vm;
    static EventRequestManager requests;
    static ClassType type;
    static ThreadReference main;
    static List<String> source;
    static Path classes;

    static String place(Location location) {
        return location == null ? "nowhere" : location.method().name() + ":" + location.lineNumber() + "@" + location.codeIndex();
    }

    // Runs on until the request has an event. It is deleted then.
    static <T extends Event> T await(EventRequest request, Class<T> kind) throws Exception {
        request.enable();
        vm.resume();
        T event = next(kind);
        requests.deleteEventRequest(request);
        return event;
    }

    static <T extends Event> T next(Class<T> kind) throws Exception {
        EventSet events = vm.eventQueue().remove(60_000);
        T event = kind.cast(events.iterator().next());
        // Where java says that a thread contends depends on whether the method is compiled.
        if (event instanceof Locatable located && !(event instanceof MonitorContendedEnterEvent))
            System.out.println(kind.getSimpleName() + " " + (located.location().declaringType().equals(type) ? place(located.location()) : ""));
        return event;
    }

    static BreakpointEvent runTo(ReferenceType owner, String comment) throws Exception {
        int line = 1;
        while (!source.get(line - 1).endsWith("// " + comment))
            line++;
        return await(requests.createBreakpointRequest(owner.locationsOfLine(line).get(0)), BreakpointEvent.class);
    }

    static void step(int size, int depth) throws Exception {
        StepRequest request = requests.createStepRequest(main, size, depth);
        for (String library : List.of("java.*", "jdk.*", "sun.*"))
            request.addClassExclusionFilter(library);
        await(request, StepEvent.class);
    }

    static String show(Value value) {
        return value instanceof ObjectReference object && !(value instanceof StringReference) ? object.type().name() : "" + value;
    }

    static void showFrames(int count) throws Exception {
        for (StackFrame frame : main.frames(0, count)) {
            StringBuilder line = new StringBuilder("  " + place(frame.location()));
            for (LocalVariable variable : frame.visibleVariables().stream().sorted().toList())
                line.append(" " + variable.name() + "=" + show(frame.getValue(variable)));
            System.out.println(line);
        }
    }

    static void set(int depth, String name, Value value) throws Exception {
        main.frame(depth).setValue(main.frame(depth).visibleVariableByName(name), value);
    }

    static void stepping() throws Exception {
        runTo(type, "stepping");
        step(StepRequest.STEP_MIN, StepRequest.STEP_INTO);
        step(StepRequest.STEP_LINE, StepRequest.STEP_OVER);
        step(StepRequest.STEP_LINE, StepRequest.STEP_INTO);
        step(StepRequest.STEP_LINE, StepRequest.STEP_OVER);
        showFrames(3);
        step(StepRequest.STEP_LINE, StepRequest.STEP_OUT);
        for (int i = 0; i < 4; i++)
            step(StepRequest.STEP_LINE, StepRequest.STEP_OVER);
        runTo(type, "locals");
        set(0, "a", vm.mirrorOf(30));
        set(0, "c", vm.mirrorOf(0.5));
        showFrames(1);
        System.out.println(main.frame(0).visibleVariableByName("list").genericSignature());
        System.out.println(type.invokeMethod(main, type.methodsByName("square").get(0), List.of(vm.mirrorOf(12)), 0));
        try {
            type.invokeMethod(main, type.methodsByName("fail").get(0), List.of(vm.mirrorOf(0)), 0);
        } catch (InvocationException failure) {
            System.out.println(show(failure.exception()));
        }
    }

    static void instances() {
        List<ObjectReference> instances = type.instances(0);
        System.out.println(instances.size() + " " + vm.instanceCounts(List.of(type))[0] + " "
                + instances.get(0).referringObjects(0).stream().map(Debugger::show).toList());
    }

    static void fieldsAndCalls() throws Exception {
        Field field = type.fieldByName("field");
        var write = await(requests.createModificationWatchpointRequest(field), ModificationWatchpointEvent.class);
        System.out.println(write.valueCurrent() + " becomes " + write.valueToBe() + " in " + show(write.object()));
        System.out.println(await(requests.createAccessWatchpointRequest(type.fieldByName("total")), AccessWatchpointEvent.class).object());
        MethodEntryRequest entry = requests.createMethodEntryRequest();
        entry.addClassFilter(type);
        await(entry, MethodEntryEvent.class);
        var thrown = await(requests.createExceptionRequest(null, true, true), ExceptionEvent.class);
        System.out.println(show(thrown.exception()) + " is caught at " + place(thrown.catchLocation()));
        step(StepRequest.STEP_LINE, StepRequest.STEP_OVER);
    }

    static void endingFrames() throws Exception {
        runTo(type, "counted");
        System.out.println(main.ownedMonitorsAndFrames().stream().map(m -> show(m.monitor()) + " " + m.stackDepth()).toList());
        main.popFrames(main.frame(0));
        System.out.println(place(main.frame(0).location()) + " " + main.ownedMonitors());
        MethodExitRequest exit = requests.createMethodExitRequest();
        exit.addClassFilter(type);
        System.out.println(await(exit, MethodExitEvent.class).returnValue());
        runTo(type, "counted");
        main.forceEarlyReturn(vm.mirrorOf(-1));
    }

    static void swapping() throws Exception {
        runTo(type, "version");
        String bytes = Files.readString(classes.resolve("Debuggee.class"), StandardCharsets.ISO_8859_1);
        vm.redefineClasses(Map.of(type, bytes.replace("-old", "-new").getBytes(StandardCharsets.ISO_8859_1)));
        System.out.println(main.frame(0).location().method().isObsolete() + " " + main.frame(1).location().method().isObsolete());
    }

    static void monitors() throws Exception {
        var contended = await(requests.createMonitorContendedEnterRequest(), MonitorContendedEnterEvent.class);
        System.out.println(contended.thread().name() + " meets " + contended.monitor().owningThread().name());
        type.setValue(type.fieldByName("isContended"), vm.mirrorOf(true));
        runTo(type, "monitors");
        ObjectReference lock = contended.monitor();
        System.out.println(lock.entryCount() + " " + lock.equals(contended.thread().currentContendedMonitor()));
        MonitorWaitedRequest waited = requests.createMonitorWaitedRequest();
        waited.addThreadFilter(main);
        System.out.println(await(waited, MonitorWaitedEvent.class).timedout());
    }

    static void hotCode() throws Exception {
        ClassPrepareRequest prepare = requests.createClassPrepareRequest();
        prepare.addClassFilter("Debuggee$Pause");
        runTo(await(prepare, ClassPrepareEvent.class).referenceType(), "arm");
        showFrames(2);
        set(1, "sum", vm.mirrorOf(0L));
        showFrames(2);
        runTo(type, "rare");
        showFrames(3);
        set(1, "doubled", vm.mirrorOf(1));
        main.popFrames(main.frame(0));
        showFrames(2);

        await(requests.createExceptionRequest(vm.classesByName("java.lang.ArithmeticException").get(0), true, true), ExceptionEvent.class);
        showFrames(2);
        main.forceEarlyReturn(vm.mirrorOf(1_000_000));

        vm.resume();
        while (!((BooleanValue) type.getValue(type.fieldByName("isHot"))).value())
            Thread.sleep(1);
        Thread.sleep(50);
        vm.suspend();
        System.out.println(main.isSuspended() + " " + main.frame(0).location().method().name());
        set(0, "goesOn", vm.mirrorOf(false));
    }

    // It is stopped somewhere in a recursion that would take years, and given an easier task.
    static void poppingManyFrames() throws Exception {
        runTo(type, "recurse");
        vm.resume();
        do {
            Thread.sleep(100);
            main.suspend();
            if (main.frameCount() < 20)
                main.resume();
        } while (!main.isSuspended());
        main.popFrames(main.frame(main.frameCount() - 4));
        showFrames(2);
        main.forceEarlyReturn(vm.mirrorOf(55));
    }

    static void otherThread() throws Exception {
        main = runTo(type, "other").thread();
        showFrames(1);
        step(StepRequest.STEP_LINE, StepRequest.STEP_OVER);
    }

    public static void main(String[] arguments) throws Exception {
        source = Files.readAllLines(Path.of(arguments[0]));
        classes = Path.of(arguments[1]);
        ListeningConnector connector = Bootstrap.virtualMachineManager().listeningConnectors().stream()
                .filter(each -> each.name().endsWith("SocketListen")).findFirst().orElseThrow();
        var settings = connector.defaultArguments();
        settings.get("localAddress").setValue("127.0.0.1");
        settings.get("timeout").setValue("60000");
        String port = connector.startListening(settings).replaceAll(".*:", "");
        List<String> command = new ArrayList<>(List.of(arguments).subList(2, arguments.length));
        command.addAll(List.of("-agentlib:jdwp=transport=dt_socket,address=127.0.0.1:" + port, "-cp", arguments[1], "Debuggee"));
        Process process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        try {
            vm = connector.accept(settings);
            requests = vm.eventRequestManager();
            main = next(VMStartEvent.class).thread();
            ClassPrepareRequest prepare = requests.createClassPrepareRequest();
            prepare.addClassFilter("Debuggee");
            type = (ClassType) await(prepare, ClassPrepareEvent.class).referenceType();
            System.out.println(type.sourceName() + " " + type.fields() + " " + main.threadGroup().parent().name());
            stepping();
            instances();
            fieldsAndCalls();
            endingFrames();
            swapping();
            monitors();
            hotCode();
            poppingManyFrames();
            otherThread();
            runTo(type, "end");
            await(requests.createVMDeathRequest(), VMDeathEvent.class);
            vm.resume();
            System.out.print(new String(process.getInputStream().readAllBytes()));
            System.out.println("status " + process.waitFor());
        } finally {
            process.destroyForcibly();
        }
    }
}
