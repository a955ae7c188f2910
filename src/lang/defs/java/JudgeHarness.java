package judge_harness;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedList;

/**
 * Calls one method, given its class, name and parameter descriptors. It has no lambdas and no string
 * concatenation, because linking either costs more than a small case does.
 */
public final class JudgeHarness {
    private static BufferedReader in;
    private static OutputStream out;

    public static void main(String[] args) throws IOException {
        in = new BufferedReader(new InputStreamReader(new FileInputStream("/dev/fd/3"), StandardCharsets.UTF_8));
        out = new BufferedOutputStream(new FileOutputStream("/dev/fd/4"));
        int status = 0;
        try {
            call(Class.forName(args[0]), args[1], args[2]);
        } catch (Throwable thrown) {
            (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown).printStackTrace();
            status = 1;
        }
        System.out.flush();
        out.close();
        // Threads that the function left running must not hold up its answer.
        Runtime.getRuntime().halt(status);
    }

    private static void call(Class<?> owner, String name, String descriptors) throws Exception {
        Method method = find(owner, name, descriptors);
        method.setAccessible(true);
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            arguments[i] = read(types[i]);
        }
        Object receiver = Modifier.isStatic(method.getModifiers()) ? null : instance(owner);
        word("call", "");
        out.flush();
        write(method.invoke(receiver, arguments), 0);
        word("end", "");
        out.flush();
    }

    private static Method find(Class<?> owner, String name, String descriptors) throws NoSuchMethodException {
        for (Method method : owner.getDeclaredMethods()) {
            StringBuilder declared = new StringBuilder();
            for (Class<?> type : method.getParameterTypes()) {
                // An array's name is a bracket and then the descriptor of its element.
                declared.append(Array.newInstance(type, 0).getClass().getName().substring(1).replace('.', '/'));
            }
            if (method.getName().equals(name) && !method.isBridge() && descriptors.contentEquals(declared)) {
                return method;
            }
        }
        if (owner.getSuperclass() == null) {
            throw new NoSuchMethodException(name);
        }
        return find(owner.getSuperclass(), name, descriptors);
    }

    private static Object instance(Class<?> type) throws Exception {
        Class<?> outer = type.getDeclaringClass();
        Object singleton = singleton(type, type, "INSTANCE");
        if (singleton == null && outer != null) {
            singleton = singleton(outer, type, type.getSimpleName());
        }
        if (singleton != null) {
            return singleton;
        }
        boolean isInner = outer != null && !Modifier.isStatic(type.getModifiers());
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(instance(outer)) : constructor.newInstance();
    }

    /** Kotlin keeps an object, or a companion object, in a static field. */
    private static Object singleton(Class<?> holder, Class<?> type, String name) throws IllegalAccessException {
        for (Field field : holder.getDeclaredFields()) {
            if (field.getName().equals(name) && field.getType() == type && Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                return field.get(null);
            }
        }
        return null;
    }

    private static Object read(Type type) throws IOException {
        String word = in.readLine();
        String body = word.substring(1);
        switch (word.charAt(0)) {
            case 'i':
                return erase(type) == Long.class ? (Object) Long.valueOf(body) : (Object) Integer.valueOf(body);
            case 'l':
                return Long.valueOf(body);
            case 'd':
                return Double.valueOf(body);
            case 'b':
                return body.equals("1");
            case 's':
                byte[] bytes = new byte[body.length() / 2];
                for (int i = 0; i < bytes.length; i++) {
                    bytes[i] = (byte) (Character.digit(body.charAt(2 * i), 16) << 4 | Character.digit(body.charAt(2 * i + 1), 16));
                }
                return new String(bytes, StandardCharsets.UTF_8);
            default:
                return readArray(type, Integer.parseInt(body));
        }
    }

    private static Object readArray(Type type, int length) throws IOException {
        Class<?> raw = erase(type);
        if (raw.isArray()) {
            Type element = type instanceof GenericArrayType
                ? ((GenericArrayType) type).getGenericComponentType()
                : raw.getComponentType();
            Object array = Array.newInstance(raw.getComponentType(), length);
            for (int i = 0; i < length; i++) {
                Array.set(array, i, read(element));
            }
            return array;
        }
        Type bound = unbound(type);
        Type element = bound instanceof ParameterizedType
            ? ((ParameterizedType) bound).getActualTypeArguments()[0]
            : Object.class;
        Collection<Object> list = raw == LinkedList.class ? new LinkedList<Object>() : new ArrayList<Object>(length);
        for (int i = 0; i < length; i++) {
            list.add(read(element));
        }
        return list;
    }

    private static Type unbound(Type type) {
        return type instanceof WildcardType ? ((WildcardType) type).getUpperBounds()[0] : type;
    }

    private static Class<?> erase(Type declared) {
        Type type = unbound(declared);
        if (type instanceof ParameterizedType) {
            return erase(((ParameterizedType) type).getRawType());
        }
        if (type instanceof GenericArrayType) {
            return Array.newInstance(erase(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        }
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    private static void write(Object value, int depth) throws IOException {
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte
            || value instanceof BigInteger) {
            word("l", value.toString());
        } else if (value instanceof Double || value instanceof Float) {
            word("d", value.toString());
        } else if (value instanceof Boolean) {
            word("b", (Boolean) value ? "1" : "0");
        } else if (value instanceof CharSequence || value instanceof Character) {
            word("s", hex(value.toString()));
        } else if (depth > 64) {
            word("x", hex("a collection that holds itself"));
        } else if (value instanceof Collection) {
            write(((Collection<?>) value).toArray(), depth);
        } else if (value != null && value.getClass().isArray()) {
            int length = Array.getLength(value);
            word("a", Integer.toString(length));
            for (int i = 0; i < length; i++) {
                write(Array.get(value, i), depth + 1);
            }
        } else {
            word("x", hex(String.valueOf(value)));
        }
    }

    private static String hex(String text) {
        StringBuilder digits = new StringBuilder();
        for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
            digits.append(Character.forDigit(b >> 4 & 15, 16)).append(Character.forDigit(b & 15, 16));
        }
        return digits.toString();
    }

    private static void word(String tag, String body) throws IOException {
        out.write(tag.concat(body).concat("\n").getBytes(StandardCharsets.ISO_8859_1));
    }
}
